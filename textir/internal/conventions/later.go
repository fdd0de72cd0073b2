package conventions

// A LaterEnum is an enumeration that MLIR gained after version 22, and Khronos's grammar has not.
type LaterEnum struct {
	Mnemonic string
	Attr     string // the name under which ops have it
	First    int64  // the value of the first word
	Words    []string
}

var LaterEnums = []LaterEnum{
	{"quad_swap_direction", "direction", 0, []string{"Horizontal", "Vertical", "Diagonal"}},
	{"tosa_ext_acc_type", "acc_type", 1, []string{"INT32", "FP16", "FP32", "INT48"}},
	{"tosa_ext_nan_propagation_mode_type", "nan_mode", 1, []string{"Propagate", "Ignore"}},
	{"tosa_ext_resize_mode_type", "mode", 1, []string{"NearestNeighbor", "Bilinear"}},
	{"tosa_ext_rounding_mode_type", "rounding_mode", 1, []string{"SingleRound", "InexactRound", "DoubleRound"}},
}
