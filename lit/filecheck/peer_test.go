package filecheck

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("first-seed", 0, "seed of the first pair compared with FileCheck-22")
	pairCount = flag.Int("pairs", 300, "number of pairs compared with FileCheck-22")
)

func findPeer(t testing.TB) string {
	peer, err := exec.LookPath("FileCheck-22")
	if err != nil {
		t.Skip("FileCheck-22 is not installed")
	}
	return peer
}

// write saves the checks in dir, and returns the arguments for a run.
func (p pair) write(t testing.TB, dir string) []string {
	if err := os.WriteFile(filepath.Join(dir, "checks"), []byte(p.checks), 0o666); err != nil {
		t.Fatal(err)
	}
	return append([]string{"checks"}, p.flags...)
}

func (p pair) run(t testing.TB, dir string) (status int, output string) {
	var out strings.Builder
	status = Main(t.Context(), dir, p.write(t, dir), strings.NewReader(p.input), &out, &out)
	return status, out.String()
}

func (p pair) runPeer(t testing.TB, peer, dir string) (status int, output string) {
	cmd := exec.Command(peer, append(p.write(t, dir), "--dump-input=never")...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(p.input)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

func TestVerdictsAreThoseOfLLVM(t *testing.T) {
	pairs, peer, dir := *pairCount, findPeer(t), t.TempDir()
	byStatus, differing := map[int]int{}, 0
	for seed := *firstSeed; seed < *firstSeed+uint64(pairs) && differing < 5; seed++ {
		p := generatePair(seed)
		got, ours := p.run(t, dir)
		want, theirs := p.runPeer(t, peer, dir)
		if byStatus[want]++; got != want {
			differing++
			t.Errorf("seed %d: exit status %d, LLVM's is %d\n%v\nours:\n%s\nLLVM's:\n%s", seed, got, want, p, ours, theirs)
		}
	}
	t.Logf("%d pass, %d fail, %d are faulty; %d differ", byStatus[exitPassed], byStatus[exitFailed], byStatus[exitBadCheck], differing)
	if byStatus[exitPassed] < pairs/4 || byStatus[exitFailed] < pairs/4 || byStatus[exitBadCheck] < pairs/20 {
		t.Error("the pairs are too one-sided")
	}
}
