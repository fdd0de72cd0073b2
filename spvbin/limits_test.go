package spvbin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/spvbin"
)

func TestWhatWouldMultiplyIsRefused(t *testing.T) {
	each := func(format string) string {
		return joinEach(1100, " ", func(i int) string { return fmt.Sprintf(format, i) })
	}
	for want, assembly := range map[string]string{
		"limit of 1048576 decorations": each("OpDecorate %%group Location %d\n") + "%group = OpDecorationGroup\nOpGroupDecorate %group " +
			each("%%u%d") + "\n" + each("%%u%d = OpUndef %%int\n"),
		"limit of 1048576 values to phis": inFunction("OpBranch %head | %head = OpLabel | OpSwitch %two %end " + each("%d %%end") +
			"\n%end = OpLabel\n" + each("%%p%d = OpPhi %%int %%two %%head\n") + "OpReturn"),
	} {
		if _, err := spvbin.Decode("in.spv", assembleLoosely(commonAssembly+assembly)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the %s", err, want)
		}
	}
}
