package convert

import "testing"

func TestTheRehearsedModuleIsValid(t *testing.T) {
	if err := runRehearsal(true); err != nil {
		t.Error(err)
	}
}
