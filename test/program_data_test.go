package test

import (
	"fmt"
	"slices"
	"strings"
)

// A dataType is one of the types that programs compute with.
type dataType struct {
	text  string
	parts []*dataType
}

func (t *dataType) String() string { return t.text }

func (t *dataType) isVector() bool { return strings.HasPrefix(t.text, "vector") }

func repeated(format string, n int, part *dataType) *dataType {
	return &dataType{fmt.Sprintf(format, n, part), slices.Repeat([]*dataType{part}, n)}
}

var (
	i1, i32, f32     = &dataType{text: "i1"}, &dataType{text: "i32"}, &dataType{text: "f32"}
	vec2, vec3, vec4 = repeated("vector<%dx%s>", 2, f32), repeated("vector<%dx%s>", 3, f32), repeated("vector<%dx%s>", 4, f32)
	ivec3            = repeated("vector<%dx%s>", 3, i32)
	mat3x2, mat2x3   = repeated("!spirv.matrix<%d x %s>", 3, vec2), repeated("!spirv.matrix<%d x %s>", 2, vec3)
	mat3x3           = repeated("!spirv.matrix<%d x %s>", 3, vec3)
	list             = repeated("!spirv.array<%d x %s>", 3, vec2)
	record           = &dataType{fmt.Sprintf("!spirv.struct<(i32, %s, %s, f32)>", vec3, list), []*dataType{i32, vec3, list, f32}}

	dataTypes = []*dataType{vec3, f32, vec4, vec2, i32, record, list, ivec3, mat3x2, mat2x3, mat3x3}
	// transposes holds all the matrices.
	transposes = map[*dataType]*dataType{mat3x2: mat2x3, mat2x3: mat3x2, mat3x3: mat3x3}
)

// A typed is a value, or with a storage class a pointer to one.
type typed struct {
	name    string
	t       *dataType
	storage string
}

func (v typed) pointerType() string { return fmt.Sprintf("!spirv.ptr<%s, %s>", v.t, v.storage) }

func oneOf[T any](w *programWriter, choices ...T) T { return choices[w.data.IntN(len(choices))] }

// op writes an op in the generic form, which is the same for all.
func (w *programWriter) op(t *dataType, name, attributes string, operands ...typed) typed {
	names, types := make([]string, len(operands)), make([]string, len(operands))
	for i, v := range operands {
		names[i], types[i] = v.name, v.t.text
	}
	v := typed{name: w.value(`"spirv.%s"(%s) {%s} : (%s) -> %s`, name, strings.Join(names, ", "), attributes, strings.Join(types, ", "), t), t: t}
	w.recent = append(w.recent, v)
	return v
}

func literals(name string, numbers ...int) string {
	return name + " = " + strings.NewReplacer(" ", " : i32, ", "]", " : i32]").Replace(fmt.Sprint(numbers))
}

func (w *programWriter) extract(v typed, path ...int) typed {
	t := v.t
	for _, i := range path {
		t = t.parts[i]
	}
	return w.op(t, "CompositeExtract", literals("indices", path...), v)
}

func (w *programWriter) integer(n int) typed { return typed{name: w.constant(n), t: i32} }

// literal favours the numbers for which there are identities.
func (w *programWriter) literal(t *dataType) string {
	switch {
	case t == i1:
		return oneOf(w, "true", "false")
	case t == i32:
		return oneOf(w, "0", "1", "-1", "7", "12", "255") + " : i32"
	case t == f32:
		return oneOf(w, "0.0", "-0.0", "1.0", "-1.0", "0.1", "2.5", "-3.7") + " : f32"
	}
	var parts []string
	for _, part := range t.parts {
		parts = append(parts, w.literal(part))
	}
	if !t.isVector() {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	numbers := "[" + strings.Join(parts, ", ") + "]"
	return fmt.Sprintf("dense<%s> : %s", strings.ReplaceAll(oneOf(w, numbers, parts[0]), " : "+t.parts[0].text, ""), t)
}

func (w *programWriter) anyConstant(t *dataType) typed {
	return w.op(t, "Constant", "value = "+w.literal(t))
}

// pathIn returns the way to some part of t, which may be t itself, and its type.
func (w *programWriter) pathIn(t *dataType, least int) (path []int, part *dataType) {
	for ; t.parts != nil && (len(path) < least || oneOf(w, true, true, false)); t = t.parts[path[len(path)-1]] {
		path = append(path, w.data.IntN(len(t.parts)))
	}
	return path, t
}

// index is a constant, or depends on the input.
func (w *programWriter) index(usual, length int) typed {
	if w.data.IntN(4) > 0 {
		return w.integer(usual)
	}
	return w.op(i32, "UMod", "", typed{name: w.sum, t: i32}, w.integer(length))
}

// place returns a pointer to some part of a variable.
func (w *programWriter) place() typed {
	p := oneOf(w, w.variables...)
	path, _ := w.pathIn(p.t, 0)
	for _, i := range path {
		index := w.integer(i)
		if p.t != record {
			index = w.index(i, len(p.t.parts))
		}
		part := typed{t: p.t.parts[i], storage: p.storage}
		part.name = w.value("spirv.AccessChain %s[%s] : %s, i32 -> %s", p.name, index.name, p.pointerType(), part.pointerType())
		p = part
	}
	return p
}

func (w *programWriter) load(p typed) typed {
	v := typed{name: w.value("spirv.Load %q %s : %s", p.storage, p.name, p.t), t: p.t}
	w.recent = append(w.recent, v)
	return v
}

// moveData writes a statement on composites, floats and memory, and returns an i32 that depends on it.
func (w *programWriter) moveData() string {
	w.recent = nil
	for range w.data.IntN(3) {
		w.load(w.place())
	}
	for range w.data.IntN(3) {
		p, from := w.place(), oneOf(w, w.variables...)
		if from.t == p.t && from.storage == p.storage && from.name != p.name && oneOf(w, true, false) {
			w.line("spirv.CopyMemory %q %s, %q %s : %s", p.storage, p.name, from.storage, from.name, p.t)
		} else {
			w.line("spirv.Store %q %s, %s : %s", p.storage, p.name, w.expression(p.t, 2).name, p.t)
		}
	}
	first := w.digest(w.load(w.place()))
	return w.op(i32, "ISub", "", first, w.digest(w.expression(oneOf(w, dataTypes...), 3))).name
}

// digest mixes most of the scalars of a value.
func (w *programWriter) digest(v typed) typed {
	switch v.t {
	case i32:
		return v
	case f32:
		return w.op(i32, "Bitcast", "", v)
	}
	sum := w.integer(w.names)
	for i := range v.t.parts {
		if w.data.IntN(3) > 0 {
			sum = w.op(i32, "IAdd", "", w.op(i32, "IMul", "", sum, w.integer(31)), w.digest(w.extract(v, i)))
		}
	}
	return sum
}

// leaf is often a recent value, or a part of one.
func (w *programWriter) leaf(t *dataType) typed {
	for _, v := range slices.Backward(w.recent) {
		if v.t == t && w.data.IntN(3) == 0 {
			return v
		}
		if path, part := w.pathIn(v.t, 1); part == t && path != nil && w.data.IntN(2) == 0 {
			return w.extract(v, path...)
		}
	}
	switch {
	case w.data.IntN(3) == 0:
		return w.anyConstant(t)
	case t == i1:
		return w.logic(w.leaf)
	case t == i32:
		return typed{name: oneOf(w, w.live...), t: i32}
	case t == f32:
		return w.op(f32, "ConvertSToF", "", w.op(i32, "ShiftRightArithmetic", "", typed{name: w.sum, t: i32}, w.integer(26+w.data.IntN(4))))
	}
	return w.construct(t, func(i int) typed { return w.leaf(t.parts[i]) })
}

func (w *programWriter) construct(t *dataType, part func(i int) typed) typed {
	parts := make([]typed, len(t.parts))
	for i := range parts {
		parts[i] = part(i)
	}
	return w.op(t, "CompositeConstruct", "", parts...)
}

func (w *programWriter) expression(t *dataType, depth int) typed {
	if depth <= 0 {
		return w.leaf(t)
	}
	inner := func(t *dataType) typed { return w.expression(t, depth-oneOf(w, 1, 1, 2)) }
	switch kind := w.data.IntN(10); {
	case kind == 0:
		whole := oneOf(w, dataTypes...)
		if path, part := w.pathIn(whole, 1); part == t && path != nil {
			return w.extract(inner(whole), path...)
		}
		return w.op(t, "CopyObject", "", inner(t))
	case kind == 1 && (t.parts == nil || t.isVector()):
		return w.op(t, "Select", "", inner(i1), inner(t), inner(t))
	case t == i1:
		return w.logic(inner)
	case t.parts == nil || t.isVector() && kind < 5:
		return w.arithmetic(t, inner)
	case t.isVector() && t != ivec3 && kind < 8:
		return w.vector(t, inner)
	case transposes[t] != nil && kind < 7:
		return w.matrix(t, inner)
	}
	return w.assembled(t, inner)
}

func (w *programWriter) logic(inner func(*dataType) typed) typed {
	switch w.data.IntN(4) {
	case 0:
		return w.op(i1, "LogicalNot", "", inner(i1))
	case 1:
		return w.op(i1, oneOf(w, "LogicalAnd", "LogicalOr"), "", inner(i1), inner(i1))
	case 2:
		return w.op(i1, "FOrdLessThan", "", inner(f32), inner(f32))
	}
	return w.op(i1, oneOf(w, "IEqual", "ULessThan", "SLessThan"), "", inner(i32), inner(i32))
}

func (w *programWriter) arithmetic(t *dataType, inner func(*dataType) typed) typed {
	vector := oneOf(w, vec2, vec3, vec4)
	switch kind := w.data.IntN(8); {
	case t == i32 && kind < 2:
		return w.op(t, oneOf(w, "ShiftLeftLogical", "ShiftRightArithmetic"), "", inner(t), w.integer(w.data.IntN(24)))
	case (t == i32 || t == ivec3) && kind == 2:
		return w.op(t, "SNegate", "", inner(t))
	case t == i32 || t == ivec3:
		return w.op(t, oneOf(w, "IAdd", "ISub", "IAdd", "ISub", "IMul", "BitwiseAnd", "BitwiseOr", "BitwiseXor", "GL.SMin"), "", inner(t), inner(t))
	case kind < 2:
		return w.op(t, oneOf(w, "FNegate", "FNegate", "GL.FAbs", "GL.Floor"), "", inner(t))
	case kind == 2 && t == f32:
		return w.op(t, "VectorExtractDynamic", "", inner(vector), w.index(1, 2))
	case kind == 3 && t == f32:
		return w.op(t, "Dot", "", inner(vector), inner(vector))
	case kind == 4 && t == f32:
		return w.op(t, "GL.Length", "", inner(vector))
	case kind == 2:
		return w.op(t, "VectorTimesScalar", "", inner(t), inner(f32))
	}
	return w.op(t, oneOf(w, "FAdd", "FSub", "FMul", "FAdd", "FSub", "FMul", "GL.FMin", "GL.FMax"), "", inner(t), inner(t))
}

// vector makes one of floats from other vectors.
func (w *programWriter) vector(t *dataType, inner func(*dataType) typed) typed {
	matrix := oneOf(w, mat3x2, mat2x3, mat3x3)
	switch kind := w.data.IntN(6); {
	case kind == 0:
		return w.op(t, "VectorInsertDynamic", "", inner(t), inner(f32), w.index(1, 2))
	case kind == 1 && t != vec2:
		parts := []typed{inner(vec2), inner(map[*dataType]*dataType{vec3: f32, vec4: vec2}[t])}
		first := w.data.IntN(2)
		return w.op(t, "CompositeConstruct", "", parts[first], parts[1-first])
	case kind < 4 && matrix.parts[0] == t && oneOf(w, true, false):
		return w.op(t, "MatrixTimesVector", "", inner(matrix), inner(transposes[matrix].parts[0]))
	case kind < 4 && matrix.parts[0] == t:
		return w.op(t, "VectorTimesMatrix", "", inner(transposes[matrix].parts[0]), inner(transposes[matrix]))
	}
	a, b := inner(oneOf(w, vec2, vec3, vec4)), inner(oneOf(w, vec2, vec3, vec4))
	selectors, reach := make([]int, len(t.parts)), len(a.t.parts)+oneOf(w, 0, len(b.t.parts))
	for i := range selectors {
		selectors[i] = oneOf(w, i, w.data.IntN(reach)) % reach
	}
	return w.op(t, "VectorShuffle", literals("components", selectors...), a, b)
}

func (w *programWriter) matrix(t *dataType, inner func(*dataType) typed) typed {
	switch w.data.IntN(3) {
	case 0:
		return w.op(t, "Transpose", "", inner(transposes[t]))
	case 1:
		if t == mat2x3 {
			return w.op(t, "MatrixTimesMatrix", "", inner(mat3x3), inner(t))
		}
		return w.op(t, "MatrixTimesMatrix", "", inner(t), inner(mat3x3))
	}
	var rows []typed
	for _, row := range transposes[t].parts {
		rows = append(rows, inner(row))
	}
	return w.construct(t, func(column int) typed {
		return w.construct(t.parts[0], func(row int) typed { return w.extract(rows[row], column) })
	})
}

// assembled puts a composite together in one of the ways that compilers do.
func (w *programWriter) assembled(t *dataType, inner func(*dataType) typed) typed {
	insert := func(whole typed, part *dataType, path ...int) typed {
		return w.op(t, "CompositeInsert", literals("indices", path...), inner(part), whole)
	}
	switch kind := w.data.IntN(5); {
	case kind == 0:
		whole := typed{name: w.value("spirv.Undef : %s", t), t: t}
		recent := w.recent // nothing else may see the undefined parts
		for _, i := range w.data.Perm(len(t.parts)) {
			whole = insert(whole, t.parts[i], i)
			w.recent = slices.Clip(recent)
		}
		return whole
	case kind == 1:
		whole := inner(t)
		for range 1 + w.data.IntN(3) {
			path, part := w.pathIn(t, 1)
			whole = insert(whole, part, path...)
		}
		return whole
	case kind == 2:
		whole, odd := inner(t), w.data.IntN(2*len(t.parts))
		return w.construct(t, func(i int) typed {
			if i == odd {
				return inner(t.parts[i])
			}
			return w.extract(whole, i)
		})
	case kind == 3 && t.isVector():
		name, a := oneOf(w, "FMul", "FSub", "GL.FMax"), inner(t)
		if t == ivec3 {
			name = oneOf(w, "IMul", "ISub")
		}
		return w.construct(t, func(i int) typed {
			operands, first := []typed{w.extract(a, i), w.leaf(t.parts[i])}, oneOf(w, 0, 0, 1)
			return w.op(t.parts[i], name, "", operands[first], operands[1-first])
		})
	}
	return w.construct(t, func(i int) typed { return inner(t.parts[i]) })
}
