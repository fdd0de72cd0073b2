package textir

func legacyForm(name string) (opForm, bool) { return opForm{}, false }

func modernOpName(name string) string { return name }
