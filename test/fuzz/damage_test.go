package fuzz

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// rearrange drops, repeats or swaps pieces of a list.
func rearrange[T any](random *rand.Rand, list []T) []T {
	at, other := random.IntN(len(list)), random.IntN(len(list))
	switch random.IntN(3) {
	case 0:
		return slices.Delete(list, at, at+1)
	case 1:
		return slices.Insert(list, at, list[other])
	}
	list[at], list[other] = list[other], list[at]
	return list
}

var (
	token = regexp.MustCompile(`"[^"\n]*"|[%@!^#]?[\w.$]+`)
	// classes are tokens that can often stand for each other, with some that lie at an edge.
	classes = []struct {
		*regexp.Regexp
		edges []string
	}{
		{regexp.MustCompile(`^\d`), []string{"0", "1", "-1", "3", "64", "65536", "2147483648", "4294967295", "9223372036854775807"}},
		{regexp.MustCompile(`^([su]?i|b?f)\d+$`), []string{"i0", "i1", "si8", "ui64", "i128", "f16", "bf16", "f64", "index", "none",
			"vector<2xi1>", "vector<3xf32>", "!spirv.struct<()>", "!spirv.rtarray<i32>", "!spirv.array<4294967295 x i32>", "!spirv.ptr<i32, Function>"}},
		{regexp.MustCompile(`^"`), []string{`""`, `"\00"`, `"\"\n//\FF\1B"`}},
		{regexp.MustCompile(`^@`), []string{`@""`, `@"\"\n//\FF\1B"`}},
		{regexp.MustCompile(`^%`), nil},
		{regexp.MustCompile(`^\^`), nil},
		{regexp.MustCompile(`^[A-Z]`), nil},
		{regexp.MustCompile(`^spirv\.`), nil},
		{regexp.MustCompile(``), nil},
	}
)

// damageText changes a few lines or tokens.
func damageText(text string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	for range seed % 4 {
		if random.IntN(4) == 0 {
			text = strings.Join(rearrange(random, strings.Split(text, "\n")), "\n")
		} else {
			text = replaceToken(random, text)
		}
	}
	return text
}

// replaceToken puts another of its class in place of one token, or of all that are spelled alike.
func replaceToken(random *rand.Rand, text string) string {
	spans := token.FindAllStringIndex(text, -1)
	if spans == nil {
		return text
	}
	span := pick(random, spans...)
	old, class := text[span[0]:span[1]], 0
	for !classes[class].MatchString(old) {
		class++
	}
	choices := slices.Clone(classes[class].edges)
	for range 40 {
		if other := pick(random, spans...); classes[class].MatchString(text[other[0]:other[1]]) {
			choices = append(choices, text[other[0]:other[1]])
		}
	}
	replacement := pick(random, append(choices, "")...)
	if random.IntN(3) == 0 {
		return strings.ReplaceAll(text, old, replacement)
	}
	return text[:span[0]] + replacement + text[span[1]:]
}

// damageBinary changes a few instructions or words, and keeps the word counts right.
func damageBinary(data []byte, seed uint64) []byte {
	const headerBytes = 20
	if seed%4 == 0 || len(data) < headerBytes+4 {
		return data
	}
	var instructions [][]uint32
	for rest := data[headerBytes:]; len(rest) >= 4; {
		words := make([]uint32, min(max(1, int(binary.LittleEndian.Uint16(rest[2:]))), len(rest)/4))
		n, _ := binary.Decode(rest, binary.LittleEndian, words)
		instructions, rest = append(instructions, words), rest[n:]
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for left := seed % 4; left > 0 && len(instructions) > 0; left-- {
		if at := random.IntN(len(instructions)); random.IntN(4) > 0 {
			instructions[at] = damageInstruction(random, slices.Clone(instructions[at]), pick(random, instructions...))
		} else {
			instructions = rearrange(random, instructions)
		}
	}
	damaged, _ := binary.Append(slices.Clone(data[:headerBytes]), binary.LittleEndian, slices.Concat(instructions...))
	return damaged
}

func damageInstruction(random *rand.Rand, words, other []uint32) []uint32 {
	at := random.IntN(len(words))
	word := pick(random, 0, math.MaxUint32, words[at]+1, words[at]-1, words[at]^1<<random.IntN(32), random.Uint32N(400),
		pick(random, other...), other[min(at, len(other)-1)])
	switch random.IntN(10) {
	case 0:
		words = words[:at+1]
	case 1:
		words = append(words, word)
	default:
		words[at] = word
	}
	words[0] = uint32(len(words))<<16 | words[0]&0xffff
	return words
}
