// One shell runs all lines, and tools see its folder.
// RUN: word=first; echo $word > relative
// RUN: upper relative > %t && echo second | upper >> %t
// RUN: upper %S/Inputs/data.mlir >> %t
// RUN: echo $word >> %t
// RUN: FileCheck %s --input-file %t

// CHECK: FIRST
// CHECK-NEXT: SECOND
// CHECK-NEXT: NOT A TEST
// CHECK-NEXT: first
