package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// grammar is one of Khronos's JSON files.
type grammar struct {
	Magic        string `json:"magic_number"`
	Major        int    `json:"major_version"`
	Minor        int    `json:"minor_version"`
	Revision     int
	Classes      []struct{ Tag string } `json:"instruction_printing_class"`
	Instructions []instruction
	Kinds        []*kind `json:"operand_kinds"`
}

type availability struct {
	Version      string // "1.3" or "None"; absent means 1.0
	LastVersion  string
	Capabilities []string
	Extensions   []string
}

type instruction struct {
	Name       string `json:"opname"`
	Aliases    []string
	Opcode     uint16
	Class      string
	Operands   []operand
	Capability string // OpenCL.DebugInfo.100's way to give a single capability
	availability
}

type operand struct {
	Kind       string
	Quantifier string
	Name       string
}

type kind struct {
	Name       string `json:"kind"`
	Category   string
	Enumerants []enumerant
}

type enumerant struct {
	Name       string `json:"enumerant"`
	Aliases    []string
	Value      number
	Parameters []operand
	availability
}

// number is a JSON number, or a string that holds a decimal or hexadecimal one.
type number uint32

func (n *number) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseUint(strings.Trim(string(text), `"`), 0, 32)
	*n = number(value)
	return err
}

func readGrammar(path string) (*grammar, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var g grammar
	if err := json.Unmarshal(text, &g); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &g, nil
}
