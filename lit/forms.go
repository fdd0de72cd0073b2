package lit

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// standardForms returns lit's own substitutions for a test file and its %t.
func standardForms(p paths, source, temp string) map[string]string {
	root := func(path string) string { return p.mark(filepath.VolumeName(path) + string(filepath.Separator)) }
	base := p.mark(filepath.Base(source))
	forms := map[string]string{
		"%basename_t": base, "%{s:basename}": base, "%{t:stem}": base,
		"%{pathsep}": p.mark(string(os.PathListSeparator)), "%{fs-sep}": p.mark(string(filepath.Separator)),
		"%{fs-src-root}": root(source), "%{fs-tmp-root}": root(temp),
	}
	forSed := strings.NewReplacer("&", `\&`, "@", `\@`)
	for letter, path := range map[string]string{"s": source, "S": filepath.Dir(source), "p": filepath.Dir(source), "t": temp} {
		slashed, real := filepath.ToSlash(path), realPath(path)
		forms["%"+letter], forms["%/"+letter] = p.mark(path), p.mark(slashed)
		forms["%:"+letter] = p.mark(strings.TrimPrefix(strings.ReplaceAll(slashed, ":", ""), "/"))
		forms["%{"+letter+":real}"], forms["%{/"+letter+":real}"] = p.mark(real), p.mark(filepath.ToSlash(real))
		forms["%{/"+letter+":regex_replacement}"] = p.mark(forSed.Replace(slashed))
	}
	return forms
}

// realPath follows the links in a path whose last part need not exist.
func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

var lineForm = regexp.MustCompile(`%\(line *(?:([+-]) *(\d{1,9}))?\)`)

// numberLines replaces %(line) and %(line+N). As in lit, it comes before all other forms, even %%.
func numberLines(text string, line int) string {
	return lineForm.ReplaceAllStringFunc(text, func(form string) string {
		parts := lineForm.FindStringSubmatch(form)
		offset, _ := strconv.Atoi(parts[1] + parts[2])
		return strconv.Itoa(line + offset)
	})
}
