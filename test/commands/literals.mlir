// RUN: spv-opt %s --mlir-elide-elementsattrs-if-larger=2 | FileCheck %s --check-prefixes=CHECK,ELIDED
// RUN: spv-opt %s --mlir-print-elementsattrs-with-hex-if-larger=2 | FileCheck %s --check-prefixes=CHECK,HEX
// CHECK: a = dense<[1, 2]> : vector<2xi8>, b = dense<7> : vector<4xi8>, c = array<i8: 1, 2, 3>,
// ELIDED-SAME: d = [dense_resource<__elided__> : vector<3xi8>]
// HEX-SAME: d = [dense<"0x040506"> : vector<3xi8>]
func.func private @f() attributes {
  a = dense<[1, 2]> : vector<2xi8>, b = dense<7> : vector<4xi8>, c = array<i8: 1, 2, 3>, d = [dense<[4, 5, 6]> : vector<3xi8>]}
