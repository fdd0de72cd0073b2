// What spirv-val accepts gets no warning, though the grammar or MLIR lists more for it.
// RUN: spv-translate --no-implicit-module --serialize-spirv --strict %s -o %t.spv
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], []> {
  // Neither ClipDistance nor Int16 is declared, and v1.3 has StorageBuffer without its extension.
  spirv.GlobalVariable @clip built_in("ClipDistance") : !spirv.ptr<!spirv.array<2 x f32>, Output>
  spirv.GlobalVariable @shorts bind(0, 0) : !spirv.ptr<!spirv.struct<(i16 [0]), Block>, StorageBuffer>
  spirv.func @main() "None" {
    %buffer = spirv.mlir.addressof @shorts : !spirv.ptr<!spirv.struct<(i16 [0]), Block>, StorageBuffer>
    %zero = spirv.Constant 0 : i32
    %first = spirv.AccessChain %buffer[%zero] : !spirv.ptr<!spirv.struct<(i16 [0]), Block>, StorageBuffer>, i32 -> !spirv.ptr<i16, StorageBuffer>
    %short = spirv.Load "StorageBuffer" %first : i16
    %wide = spirv.UConvert %short : i16 to i32
    // glslang writes this bit without AtomicStorage.
    spirv.MemoryBarrier <Device>, <AcquireRelease|AtomicCounterMemory>
    %done = spirv.IEqual %wide, %zero : i32
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.Branch ^mayBreak
    ^mayBreak:
      spirv.BranchConditional %done, ^merge, ^mayContinue
    ^mayContinue:
      spirv.BranchConditional %done, ^continue, ^either
    ^either:
      spirv.BranchConditional %done, ^rest, ^rest
    ^rest:
      spirv.Branch ^continue
    ^continue:
      spirv.BranchConditional %done, ^header, ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.SelectionMerge ^end
    spirv.BranchConditional %done, ^inside, ^end
  ^inside:
    spirv.BranchConditional %done, ^end, ^deeper
  ^deeper:
    spirv.Branch ^end
  ^end:
    spirv.Return
  ^unreachable:
    %never = spirv.Constant false
    spirv.BranchConditional %never, ^left, ^right
  ^left:
    spirv.Return
  ^right:
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @clip
}
