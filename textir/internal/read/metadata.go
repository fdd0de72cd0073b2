package read

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// metadata reads {-# section: {group: {key: value}} #-}.
func (r *reader) metadata() {
	r.Seek(r.Offset() + len(scan.MetadataStart))
	r.entries(scan.MetadataEnd, "identifier key in file metadata dictionary", func(section string, offset int) {
		if section != "dialect_resources" && section != "external_resources" {
			r.FailAt(offset, "unknown key '%s' in file metadata dictionary", section)
		}
		r.Expect('{', "")
		r.entries("}", "identifier key for 'resource' entry", func(group string, _ int) {
			r.Expect('{', "")
			r.entries("}", "identifier key for 'resource' entry", func(key string, _ int) { r.resource(section, group, key) })
		})
	})
}

// entries reads "key: " before each call of value, up to closer.
func (r *reader) entries(closer, expected string, value func(key string, offset int)) {
	for more := r.Peek() != closer[0]; more; more = r.Accept(',') {
		offset, key := r.Offset(), r.Scan()
		if key.Kind != lexer.Word && key.Kind != lexer.String {
			r.FailAt(offset, "expected %s", expected)
		}
		r.Expect(':', "")
		value(lexer.Unquote(key.Text), offset)
	}
	if !r.AcceptText(closer) {
		r.FailBefore(r.Offset(), "expected ',' or '%s'", closer)
	}
}

func (r *reader) resource(section, group, key string) {
	offset, value := r.Offset(), r.Scan()
	entry := ir.Resource{Section: section, Group: group, Key: key, Pos: r.pos(offset)}
	switch {
	case value.Kind == lexer.String:
		entry.Value = r.Ctx.StringAttr(lexer.Unquote(value.Text))
	case value.Text == "true", value.Text == "false":
		entry.Value = r.Ctx.BoolAttr(value.Text == "true")
	default:
		r.FailAt(offset, "expected a string, 'true' or 'false' for key '%s'", key)
	}
	r.resources = append(r.resources, entry)
}
