// What only its uses tell apart: nameless and like-named symbols, equal structs, and phis.
!a = !spirv.ptr<!spirv.struct<(f32)>, Private>
!b = !spirv.ptr<!spirv.struct<#1, (f32)>, Private>
!light = !spirv.ptr<!spirv.struct<Light, (power: f32)>, Private>
!light1 = !spirv.ptr<!spirv.struct<Light#1, (power: f32)>, Private>
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Int64, Float64], [SPV_KHR_multiview, SPV_KHR_16bit_storage]> attributes {spirv.keep_names} {
  spirv.SpecConstant @spirv_spec_const_0 spec_id(4) = 3 : i32
  spirv.SpecConstant @spirv_spec_const_1 spec_id(2) = 3 : i32
  spirv.GlobalVariable @spirv_var_0 : !a
  spirv.GlobalVariable @spirv_var_1 : !b
  spirv.GlobalVariable @spirv_var_2 : !a
  spirv.GlobalVariable @spirv_var_3 : !b
  spirv.GlobalVariable @lamp : !light
  spirv.GlobalVariable @lamp_1 {spirv.name = "lamp"} : !light1
  spirv.GlobalVariable @spirv_var_4 {location = 1 : i32, user_semantic = ["B", "A"]} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @spirv_var_5 {location = 0 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @spirv_var_6 : !spirv.ptr<!spirv.array<@spirv_spec_const_1 x f32>, Private>
  spirv.func @spirv_fn_0() "None" {
    %0 = spirv.mlir.addressof @spirv_var_1 : !b
    %1 = spirv.Load "Private" %0 : !spirv.struct<#1, (f32)>
    spirv.Return
  }
  spirv.func @spirv_fn_1() "None" {
    %0 = spirv.mlir.addressof @spirv_var_0 : !a
    %1 = spirv.Load "Private" %0 : !spirv.struct<(f32)>
    spirv.Return
  }
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @lamp_1 : !light1
    %1 = spirv.Load "Private" %0 : !spirv.struct<Light#1, (power: f32)>
    %2 = spirv.mlir.referenceof @spirv_spec_const_0 : i32
    %3 = spirv.Constant 5 : i32
    %4 = spirv.Constant 7 : i32
    spirv.Branch ^bb1(%2, %3, %4, %3 : i32, i32, i32, i32)
  ^bb1(%5: i32, %6: i32, %7: i32, %8: i32):
    %9 = spirv.SLessThan %6, %5 : i32
    spirv.LoopMerge ^bb6, ^bb5
    spirv.BranchConditional %9, ^bb2, ^bb6
  ^bb2:
    %10 = spirv.IEqual %6, %4 : i32
    spirv.SelectionMerge ^bb7
    spirv.BranchConditional %10, ^bb3, ^bb4
  ^bb3:
    spirv.FunctionCall @spirv_fn_1() : () -> ()
    spirv.Branch ^bb7(%3, %5 : i32, i32)
  ^bb4:
    spirv.FunctionCall @spirv_fn_0() : () -> ()
    spirv.Branch ^bb7(%4, %6 : i32, i32)
  ^bb7(%11: i32, %12: i32):
    spirv.Branch ^bb5
  ^bb5:
    %13 = spirv.ISub %12, %11 : i32
    spirv.Branch ^bb1(%5, %13, %8, %7 : i32, i32, i32, i32)
  ^bb6:
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @spirv_var_0, @spirv_var_1, @lamp_1, @spirv_var_4, @spirv_var_5
  spirv.ExecutionMode @main "OriginUpperLeft"
  spirv.ExecutionMode @main "EarlyFragmentTests"
}
