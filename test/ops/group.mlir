// Operations across a workgroup or a subgroup.
// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, Groups, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered, GroupNonUniformQuad, GroupNonUniformRotateKHR, GroupNonUniformPartitionedNV, SubgroupBallotKHR, SubgroupVoteKHR], [SPV_KHR_subgroup_rotate, SPV_NV_shader_subgroup_partitioned, SPV_KHR_shader_ballot, SPV_KHR_subgroup_vote]> {
  spirv.SpecConstant @lanes spec_id(3) = 8 : i32
  spirv.func @all(%x: f32, %lane: i32, %yes: i1, %votes: vector<4xi32>) "None" {
    // CHECK: @all(%[[X:arg0]]: {{.*}}, %[[LANE:arg1]]: {{.*}}, %[[YES:arg2]]: {{.*}}, %[[VOTES:arg3]]: {{.*}})
    %four = spirv.Constant 4 : i32
    %one = spirv.Constant 1 : i32
    %lanes = spirv.mlir.referenceof @lanes : i32
    // CHECK: spirv.GroupFMin <Workgroup> <InclusiveScan> %[[X]] : f32
    %0 = spirv.GroupFMin <Workgroup> <InclusiveScan> %x : f32
    // CHECK: spirv.GroupBroadcast <Subgroup> %[[X]], %[[LANE]] : f32, i32
    %1 = spirv.GroupBroadcast <Subgroup> %x, %lane : f32, i32
    // CHECK: spirv.GroupAny <Workgroup> %[[YES]] : i1
    %2 = spirv.GroupAny <Workgroup> %yes : i1
    // CHECK: spirv.KHR.SubgroupBallot %[[YES]] : vector<4xi32>
    %3 = spirv.KHR.SubgroupBallot %yes : vector<4xi32>
    // CHECK: spirv.KHR.SubgroupAll %[[YES]] : i1
    %4 = spirv.KHR.SubgroupAll %yes : i1
    // CHECK: spirv.KHR.SubgroupReadInvocation %[[X]], %[[LANE]] : f32, i32
    %5 = spirv.KHR.SubgroupReadInvocation %x, %lane : f32, i32
    // CHECK: spirv.GroupNonUniformElect <Subgroup> : i1
    %6 = spirv.GroupNonUniformElect <Subgroup> : i1
    // CHECK: spirv.GroupNonUniformAll <Subgroup> %[[YES]] : i1
    %7 = spirv.GroupNonUniformAll <Subgroup> %yes : i1
    // CHECK: spirv.GroupNonUniformAllEqual <Subgroup> %[[X]] : f32, i1
    %8 = spirv.GroupNonUniformAllEqual <Subgroup> %x : f32, i1
    // CHECK: spirv.GroupNonUniformBallot <Subgroup> %[[YES]] : vector<4xi32>
    %9 = spirv.GroupNonUniformBallot <Subgroup> %yes : vector<4xi32>
    // CHECK: spirv.GroupNonUniformBallotFindMSB <Subgroup> %[[VOTES]] : vector<4xi32>, i32
    %10 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %votes : vector<4xi32>, i32
    // CHECK: spirv.GroupNonUniformBallotBitCount <Subgroup> <ExclusiveScan> %[[VOTES]] : vector<4xi32> -> i32
    %11 = spirv.GroupNonUniformBallotBitCount <Subgroup> <ExclusiveScan> %votes : vector<4xi32> -> i32
    // CHECK: spirv.GroupNonUniformBallotBitExtract <Subgroup> %[[VOTES]], %[[LANE]] : vector<4xi32>, i32
    %12 = spirv.GroupNonUniformBallotBitExtract <Subgroup> %votes, %lane : vector<4xi32>, i32
    // CHECK: spirv.GroupNonUniformFMul <Subgroup> <Reduce> %[[X]] : f32 -> f32
    %13 = spirv.GroupNonUniformFMul <Subgroup> <Reduce> %x : f32 -> f32
    // CHECK: spirv.GroupNonUniformUMin <Subgroup> <ClusteredReduce> %[[LANE]] cluster_size(%{{.*}}) : i32, i32 -> i32
    %14 = spirv.GroupNonUniformUMin <Subgroup> <ClusteredReduce> %lane cluster_size(%lanes) : i32, i32 -> i32
    // CHECK: spirv.GroupNonUniformFAdd <Subgroup> <PartitionedReduceNV> %[[X]] cluster_size(%[[VOTES]]) : f32, vector<4xi32> -> f32
    %15 = spirv.GroupNonUniformFAdd <Subgroup> <PartitionedReduceNV> %x cluster_size(%votes) : f32, vector<4xi32> -> f32
    // CHECK: spirv.GroupNonUniformBroadcast <Subgroup> %[[X]], %[[LANE]] : f32, i32
    %16 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %lane : f32, i32
    // CHECK: spirv.GroupNonUniformBroadcastFirst <Subgroup> %[[X]] : f32
    %17 = spirv.GroupNonUniformBroadcastFirst <Subgroup> %x : f32
    // CHECK: spirv.GroupNonUniformShuffleXor <Subgroup> %[[YES]], %[[LANE]] : i1, i32
    %18 = spirv.GroupNonUniformShuffleXor <Subgroup> %yes, %lane : i1, i32
    // CHECK: spirv.GroupNonUniformQuadSwap <Subgroup> %[[X]] %{{.*}} : f32, i32
    %19 = spirv.GroupNonUniformQuadSwap <Subgroup> %x %one : f32, i32
    // CHECK: spirv.GroupNonUniformRotateKHR <Subgroup> %[[X]], %[[LANE]], cluster_size(%{{.*}}) : f32, i32, i32 -> f32
    %20 = spirv.GroupNonUniformRotateKHR <Subgroup> %x, %lane, cluster_size(%four) : f32, i32, i32 -> f32
    spirv.Return
  }
}
