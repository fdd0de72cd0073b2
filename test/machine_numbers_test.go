package test

import (
	"math"
	"slices"
)

func truth(holds bool) uint32 {
	if holds {
		return 1
	}
	return 0
}

// calculate runs the machine's instructions on numbers. Each float operation is rounded, and
// sums run from the first component to the last.
func calculate(name string, operands ...value) (result value) {
	x, y := operands[0], operands[len(operands)-1]
	each := func(parts []value, f func(part value) value) value {
		for _, part := range parts {
			result.parts = append(result.parts, f(part))
		}
		return result
	}
	switch name {
	case "Select":
		if x.parts == nil && x.defined {
			return operands[2-x.bits]
		}
	case "VectorTimesScalar":
		name = "FMul"
	case "Dot":
		products := components(calculate("FMul", x, y))
		for result = products[0]; len(products) > 1; products = products[1:] {
			result = calculate("FAdd", result, products[1])
		}
		return result
	case "Length":
		return calculate("Sqrt", calculate("Dot", x, x))
	case "Distance":
		return calculate("Length", calculate("FSub", x, y))
	case "Transpose":
		result.parts = make([]value, len(x.parts[0].parts))
		for _, column := range x.parts {
			for i, element := range column.parts {
				result.parts[i].parts = append(result.parts[i].parts, element)
			}
		}
		return result
	case "VectorTimesMatrix":
		return each(y.parts, func(column value) value { return calculate("Dot", x, column) })
	case "MatrixTimesVector":
		return calculate("VectorTimesMatrix", y, calculate("Transpose", x))
	case "MatrixTimesMatrix":
		return each(y.parts, func(column value) value { return calculate("MatrixTimesVector", x, column) })
	}
	return calculateEach(name, operands)
}

// calculateEach works by component, and repeats scalars.
func calculateEach(name string, operands []value) (result value) {
	if i := slices.IndexFunc(operands, func(v value) bool { return v.parts != nil }); i >= 0 {
		for n := range operands[i].parts {
			lanes := slices.Clone(operands)
			for k, v := range lanes {
				if v.parts != nil {
					lanes[k] = v.parts[n]
				}
			}
			result.parts = append(result.parts, calculate(name, lanes...))
		}
		return result
	}
	var bits [3]uint32
	for i, v := range operands {
		if bits[i] = v.bits; !v.defined {
			return value{}
		}
	}
	return word(calculateScalar(name, bits[0], bits[1], bits[2]))
}

func calculateScalar(name string, a, b, c uint32) uint32 {
	x, y, z := math.Float32frombits(a), math.Float32frombits(b), math.Float32frombits(c)
	float := func(f float32) uint32 {
		if math.IsNaN(float64(f)) {
			return 0x7FC00000 // no pass promises which NaN
		}
		return math.Float32bits(f)
	}
	switch name {
	case "Bitcast":
		return a
	case "IAdd":
		return a + b
	case "ISub":
		return a - b
	case "SNegate":
		return -a
	case "IMul":
		return a * b
	case "UMod":
		return a % b
	case "BitwiseAnd", "LogicalAnd":
		return a & b
	case "BitwiseOr", "LogicalOr":
		return a | b
	case "BitwiseXor":
		return a ^ b
	case "LogicalNot":
		return a ^ 1
	case "ShiftLeftLogical":
		return a << b
	case "ShiftRightArithmetic":
		return uint32(int32(a) >> b)
	case "SMin":
		return uint32(min(int32(a), int32(b)))
	case "IEqual":
		return truth(a == b)
	case "INotEqual":
		return truth(a != b)
	case "ULessThan":
		return truth(a < b)
	case "UGreaterThanEqual":
		return truth(a >= b)
	case "SLessThan":
		return truth(int32(a) < int32(b))
	case "SGreaterThanEqual":
		return truth(int32(a) >= int32(b))
	case "FOrdLessThan":
		return truth(x < y)
	case "FUnordGreaterThanEqual":
		return 1 - truth(x < y)
	case "ConvertSToF":
		return float(float32(int32(a)))
	case "FNegate":
		return float(-x)
	case "FAdd":
		return float(x + y)
	case "FSub":
		return float(x - y)
	case "FMul":
		return float(x * y)
	case "FDiv":
		return float(x / y)
	case "FMin":
		return float(min(x, y))
	case "FMax":
		return float(max(x, y))
	case "FClamp":
		return float(min(max(x, y), z))
	case "FAbs":
		return float(float32(math.Abs(float64(x))))
	case "Floor":
		return float(float32(math.Floor(float64(x))))
	case "Sqrt":
		return float(float32(math.Sqrt(float64(x))))
	}
	panic("the machine cannot run " + name)
}
