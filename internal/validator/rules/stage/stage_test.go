package stage_test

import (
	"testing"

	"github.com/spvir/spvir/internal/validator/ruletest"
)

func TestRules(t *testing.T) { ruletest.Run(t) }
