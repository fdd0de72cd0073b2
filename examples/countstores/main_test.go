package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/spvir/spvir/reflection"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvasm"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/validate"
)

// The shaders are a compiler's, of versions on both sides of 1.4, where interfaces change.
func TestEveryStoreIsCounted(t *testing.T) {
	for _, path := range []string{"../tint.spv",
		assembled(t, "../../reflection/testdata/interface.vert.spvasm"), assembled(t, "../../reflection/testdata/resources.comp.spvasm")} {
		binary, err := countStores(path, validate.Vulkan1_3)
		if err != nil {
			t.Fatal(err)
		}
		if err := (validate.Options{Env: validate.Vulkan1_3}).Binary(path, binary); err != nil {
			t.Error(err)
		}
		checkCounts(t, path, binary)
		checkCounter(t, path, binary)
		if _, err := exec.LookPath("spirv-val"); err == nil {
			peer := exec.Command("spirv-val", "--target-env", "vulkan1.3")
			peer.Stdin = bytes.NewReader(binary)
			if complaint, err := peer.CombinedOutput(); err != nil {
				t.Errorf("%s: spirv-val: %s", path, complaint)
			}
		}
	}
}

func assembled(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	binary, err := spvasm.Assemble(path, string(text))
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), filepath.Base(path)+".spv")
	if err := os.WriteFile(path, binary, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func checkCounts(t *testing.T, name string, binary []byte) {
	m, err := spvbin.Decode(name, binary)
	if err != nil {
		t.Fatal(err)
	}
	stores, counted := 0, 0
	for op := range m.Root.Walk() {
		switch op.Opcode() {
		case spec.OpAtomicIAdd:
			if base := op.Operand(0).Op(); base.NumOperands() > 0 && base.Operand(0).Op().Attr("variable").Text() == "store_counter" {
				counted++
			}
		case spec.OpStore:
			if stores++; counted != stores {
				t.Fatalf("%s: store %d comes after %d counts", name, stores, counted)
			}
		}
	}
	if stores == 0 || counted != stores {
		t.Errorf("%s: %d stores and %d counts", name, stores, counted)
	}
}

func checkCounter(t *testing.T, name string, binary []byte) {
	module, err := reflection.Reflect(name, binary)
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(module.Descriptors, func(d reflection.Descriptor) bool { return d.Name == "store_counter" })
	if !slices.Contains(module.EntryPoints[0].Descriptors, at) {
		t.Fatalf("%s: the entry point does not use the counter", name)
	}
	for i, d := range module.Descriptors {
		if i != at && d.Set == module.Descriptors[at].Set {
			t.Errorf("%s: %s is in the counter's set", name, d.Name)
		}
	}
}
