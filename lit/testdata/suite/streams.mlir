// /dev/stdin and its like are the command's own, for tools and for redirections.
// RUN: echo one | upper /dev/stdin > %t
// RUN: echo two | upper /dev/fd/0 > /dev/stdout | upper >> %t
// RUN: echo three | upper < /dev/stdin 2>> %t > /dev/stderr
// RUN: echo four | copy /proc/self/fd/0 --to=/dev/stdout >> %t
// RUN: echo five | copy /dev/stdin --to=/dev/stderr 2>> %t
// RUN: not upper /dev/fd/7 && not FileCheck %s --input-file=/dev/fd/7
// RUN: FileCheck %s --input-file=/dev/stdin --implicit-check-not=/dev/stdout < %t
// REQUIRES: descriptors

// CHECK: ONE
// CHECK-NEXT: TWO
// CHECK-NEXT: THREE
// CHECK-NEXT: four
// CHECK-NEXT: five
