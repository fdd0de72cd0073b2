package ere

import (
	"encoding/binary"
	"slices"
)

// A boundary is a set of things that can be true between two bytes.
type boundary uint8

const (
	lineStart boundary = 1 << iota
	lineEnd
	wordStart
	wordEnd
)

// maxStates bounds the memory of a machine whose states multiply.
const maxStates = 2000

// A machine is a Thompson automaton, made deterministic as it runs.
type machine struct {
	steps       []step // steps[0] accepts
	entry       int
	states      map[string]*state
	initial     *state
	hasBoundary bool
	hasNewline  bool
	referenced  uint16 // a bit for each group that a step refers to
}

// A step reads one of bytes, or checks boundary, or with neither just forks.
type step struct {
	bytes    *byteSet
	boundary boundary
	next     []int
	mark     groupMark
	group    int
}

// A groupMark matters only to [search.walk]. To the states it is a fork, and
// a reference is a loop over any bytes.
type groupMark uint8

const (
	noMark groupMark = iota
	opensGroup
	closesGroup
	refersToGroup
)

// A state is the set of steps that the input so far can lead to.
type state struct {
	steps   []int // sorted
	accepts bool
	onByte  [256]*state
	onEdge  [2 * wordEnd]*state
}

func newMachine(n *node) *machine {
	m := &machine{steps: []step{{}}}
	m.entry = m.emit(n, 0)
	return m
}

func (m *machine) add(s step) int {
	m.steps = append(m.steps, s)
	return len(m.steps) - 1
}

// emit adds steps that match n and go on to next, and returns the first.
func (m *machine) emit(n *node, next int) int {
	switch n.op {
	case opBytes:
		m.hasNewline = m.hasNewline || n.bytes.has('\n')
		return m.add(step{bytes: &n.bytes, next: []int{next}})
	case opAssert:
		m.hasBoundary = true
		return m.add(step{boundary: n.boundary, next: []int{next}})
	case opGroup:
		body := m.emit(n.parts[0], m.add(step{mark: closesGroup, group: n.group, next: []int{next}}))
		return m.add(step{mark: opensGroup, group: n.group, next: []int{body}})
	case opBackref:
		m.hasNewline, m.referenced = true, m.referenced|1<<n.group
		var anything byteSet
		anything.add(0, 255)
		loop := m.add(step{mark: refersToGroup, group: n.group})
		again := m.add(step{bytes: &anything, next: []int{loop}})
		m.steps[loop].next = []int{again, next}
		return loop
	case opSequence:
		for _, part := range slices.Backward(n.parts) {
			next = m.emit(part, next)
		}
		return next
	case opChoice:
		var branches []int
		for _, part := range n.parts {
			branches = append(branches, m.emit(part, next))
		}
		return m.add(step{next: branches})
	}
	first := next
	if n.max == unbounded {
		first = m.add(step{})
		body := m.emit(n.parts[0], first)
		m.steps[first].next = []int{body, next}
	}
	for range n.max - n.min {
		first = m.add(step{next: []int{m.emit(n.parts[0], first), next}})
	}
	for range n.min {
		first = m.emit(n.parts[0], first)
	}
	return first
}

func (m *machine) start() *state {
	if m.initial == nil {
		m.initial = m.closure([]int{m.entry}, 0)
	}
	return m.initial
}

// read returns the state after c, and notes it in s.onByte.
func (m *machine) read(s *state, c byte) *state {
	var reached []int
	for _, i := range s.steps {
		if step := m.steps[i]; step.bytes != nil && step.bytes.has(c) {
			reached = append(reached, step.next...)
		}
	}
	s.onByte[c] = m.closure(reached, 0)
	return s.onByte[c]
}

// cross returns s with the boundary checks passed that hold at edge.
func (m *machine) cross(s *state, edge boundary) *state {
	if s.onEdge[edge] == nil {
		s.onEdge[edge] = m.closure(slices.Clone(s.steps), edge)
	}
	return s.onEdge[edge]
}

// closure returns the state of all steps that todo leads to without reading.
func (m *machine) closure(todo []int, edge boundary) *state {
	seen := map[int]bool{}
	var waiting []int
	for len(todo) > 0 {
		i := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[i] {
			continue
		}
		seen[i] = true
		if step := m.steps[i]; i == 0 || step.bytes != nil || step.boundary&^edge != 0 {
			waiting = append(waiting, i)
		} else {
			todo = append(todo, step.next...)
		}
	}
	slices.Sort(waiting)
	var key []byte
	for _, i := range waiting {
		key = binary.AppendUvarint(key, uint64(i))
	}
	s := m.states[string(key)]
	if s == nil {
		if m.states == nil || len(m.states) == maxStates {
			m.states, m.initial = map[string]*state{}, nil
		}
		s = &state{steps: waiting, accepts: seen[0]}
		m.states[string(key)] = s
	}
	return s
}
