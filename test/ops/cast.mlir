// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Physical64 OpenCL requires #spirv.vce<v1.6, [Kernel, Addresses, Linkage, Int64, Int8, Float64, GenericPointer], []> attributes {spirv.keep_names} {
  spirv.func @accepted(%x: f32,
      %d: f64,
      %u: i32,
      %l: i64,
      %p: vector<2xf32>,
      %local: !spirv.ptr<f32, Workgroup>,
      %any: !spirv.ptr<f32, Generic>) "None" {
    // CHECK: %whole = spirv.ConvertFToU %p : vector<2xf32> to vector<2xi32>
    %whole = spirv.ConvertFToU %p : vector<2xf32> to vector<2xi32>
    // CHECK: %real = spirv.ConvertSToF %l : i64 to f32
    %real = spirv.ConvertSToF %l : i64 to f32
    // CHECK: %narrow = spirv.FConvert %d : f64 to f32
    %narrow = spirv.FConvert %d : f64 to f32
    // CHECK: %small = spirv.SatConvertSToU %u : i32 to i8
    %small = spirv.SatConvertSToU %u : i32 to i8
    // CHECK: %bits = spirv.Bitcast %p : vector<2xf32> to i64
    %bits = spirv.Bitcast %p : vector<2xf32> to i64
    // CHECK: %same = spirv.Bitcast %x {spirv.spec_rules} : f32 to f32
    %same = spirv.Bitcast %x {spirv.spec_rules} : f32 to f32
    // CHECK: %halves = spirv.Bitcast %local {spirv.spec_rules} : !spirv.ptr<f32, Workgroup> to vector<2xi32>
    %halves = spirv.Bitcast %local {spirv.spec_rules} : !spirv.ptr<f32, Workgroup> to vector<2xi32>
    // CHECK: %address = spirv.ConvertPtrToU %local : !spirv.ptr<f32, Workgroup> to i64
    %address = spirv.ConvertPtrToU %local : !spirv.ptr<f32, Workgroup> to i64
    // CHECK: %general = spirv.PtrCastToGeneric %local : !spirv.ptr<f32, Workgroup> to !spirv.ptr<f32, Generic>
    %general = spirv.PtrCastToGeneric %local : !spirv.ptr<f32, Workgroup> to !spirv.ptr<f32, Generic>
    // CHECK: %global = spirv.GenericCastToPtrExplicit %any : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, CrossWorkgroup>
    %global = spirv.GenericCastToPtrExplicit %any : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, CrossWorkgroup>
    spirv.Return
  }
}
