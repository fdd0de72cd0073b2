package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"testing"
)

func TestEveryRowIsFoundByItsName(t *testing.T) {
	for row := range opdef.Rows() {
		if found := opdef.Lookup(row.Name); found != row {
			t.Errorf("%s finds another row", row.Name)
		}
		if row.Syntax == opdef.SyntaxFormat && len(row.Elements()) == 0 {
			t.Errorf("%s has no format", row.Name)
		}
	}
}
