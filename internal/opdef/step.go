package opdef

import "github.com/spvir/spvir/ir"

// A Step is an op of a region or, where Op is nil, the end of a block. The zero Step follows the last.
type Step struct {
	Block *ir.Block
	Op    *ir.Op
}

// FirstStep returns the first step of a block, which may be nil.
func FirstStep(block *ir.Block) Step {
	if block == nil {
		return Step{}
	}
	return Step{block, block.First()}
}

// Next returns the following step in the region.
func (s Step) Next() Step {
	if s.Op == nil {
		return FirstStep(s.Block.Next())
	}
	return Step{s.Block, s.Op.Next()}
}

// Divide cuts the steps from first on into jobs, and returns where each starts and the last ends.
func Divide(first Step) []Step {
	const opsPerJob, regionsPerJob, leastJobs = 1024, 8, 32
	regions := 0
	for at := first; at != (Step{}) && regions < regionsPerJob*leastJobs; at = at.Next() {
		if at.Op != nil && at.Op.Region() != nil {
			regions++
		}
	}
	regionWeight := opsPerJob / max(regions/leastJobs, 1)

	var jobs []Step
	weight := opsPerJob
	for at := first; at != (Step{}); at = at.Next() {
		if weight >= opsPerJob {
			jobs, weight = append(jobs, at), 0
		}
		if weight++; at.Op != nil && at.Op.Region() != nil {
			weight += regionWeight
		}
	}
	return append(jobs, Step{})
}
