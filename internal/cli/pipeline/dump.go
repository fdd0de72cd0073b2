package pipeline

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/textir"
)

// dumpFlags say around which passes the IR is printed.
type dumpFlags struct {
	before, after              []string
	beforeAll, afterAll        bool
	onlyChanged, onlyOnFailure bool
	moduleScope                bool
}

func (f *dumpFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.before, "mlir-print-ir-before", nil, "print the op of these `passes` to standard error before they run")
	flags.StringSliceVar(&f.after, "mlir-print-ir-after", nil, "print the op of these `passes` to standard error after they run")
	flags.BoolVar(&f.beforeAll, "mlir-print-ir-before-all", false, "print it before every pass")
	flags.BoolVar(&f.afterAll, "mlir-print-ir-after-all", false, "print it after every pass")
	flags.BoolVar(&f.onlyChanged, "mlir-print-ir-after-change", false, "print it after a pass only if that changed it")
	flags.BoolVar(&f.onlyOnFailure, "mlir-print-ir-after-failure", false, "print it after a pass only if that failed")
	flags.BoolVar(&f.moduleScope, "mlir-print-ir-module-scope", false, "print the whole module in place of the pass's op")
}

func (f *dumpFlags) check(known []*passes.Pass) error {
	for _, name := range slices.Concat(f.before, f.after) {
		var names []string
		for _, pass := range known {
			names = append(names, pass.Name)
		}
		if !slices.Contains(names, name) {
			return fmt.Errorf("cannot print the IR around '%s', which is no pass%s", name, suggest.Hint(name, slices.Values(names)))
		}
	}
	return nil
}

// A dumper prints the IR around the passes of one run.
type dumper struct {
	*dumpFlags
	job    *convert.Job
	module *ir.Module

	lastPass *passes.Pass
	lastOp   *ir.Op
}

func (d *dumper) isAfter(pass *passes.Pass) bool {
	return d.afterAll || slices.Contains(d.after, pass.Name)
}

func (d *dumper) around(pass *passes.Pass, job *passes.Job) error {
	d.lastPass, d.lastOp = pass, job.Op
	if d.beforeAll || slices.Contains(d.before, pass.Name) {
		d.dump("Before "+title(pass), pass, job.Op)
	}
	if !d.isAfter(pass) || d.onlyOnFailure {
		return pass.Run(job)
	}
	var before uint64
	if d.onlyChanged {
		before = d.fingerprint(job.Op)
	}
	err := pass.Run(job)
	if err == nil && (!d.onlyChanged || d.fingerprint(job.Op) != before) {
		d.dump("After "+title(pass), pass, job.Op)
	}
	return err
}

// failed is told that the last pass gave an error, or left the module invalid.
func (d *dumper) failed() {
	if pass := d.lastPass; pass != nil && (d.onlyOnFailure || d.isAfter(pass)) {
		d.dump("After "+title(pass)+" Failed", pass, d.lastOp)
	}
}

func (d *dumper) fingerprint(op *ir.Op) uint64 {
	hash := fnv.New64a()
	_ = printOp(hash, textir.PrintOptions{DebugInfo: true}, d.module, op) // a text that is cut short is compared so
	return hash.Sum64()
}

func (d *dumper) dump(when string, pass *passes.Pass, op *ir.Op) {
	scope := ""
	if d.moduleScope {
		if op.SymbolName() != "" {
			scope = ": @" + textfile.Printable(op.SymbolName())
		}
		scope, op = fmt.Sprintf(" ('%s' operation%s)", textfile.Printable(op.Name()), scope), d.module.Root
	}
	fmt.Fprintf(d.job.Stderr, "// -----// IR Dump %s (%s)%s //----- //\n", when, pass.Name, scope)
	if err := printOp(d.job.Stderr, d.job.Print, d.module, op); err != nil {
		fmt.Fprintln(d.job.Stderr, err)
	}
	if fmt.Fprintln(d.job.Stderr); op == d.module.Root { // as MLIR spaces them
		fmt.Fprintln(d.job.Stderr)
	}
}

func printOp(w io.Writer, options textir.PrintOptions, m *ir.Module, op *ir.Op) error {
	part := *m
	part.Root = op
	return options.Print(w, &part)
}
