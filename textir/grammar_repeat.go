package textir

import (
	"reflect"
	"slices"
	"strings"

	tokens "github.com/alecthomas/participle/v2/lexer"
)

// An abridgement is a phrase without the items of a list that look, to the grammar, like the one
// before. Lists of members and arguments are mostly such, and each token costs participle microseconds.
type abridgement struct {
	phrase []token
	kept   []token
	places []keptPlace // for each of kept
	grown  int         // how many of the tokens left out a tree has got back
}

type keptPlace struct {
	index           int // in the phrase
	repeats, stride int // of the item that begins here: how many follow it, and how far apart
}

// abridge returns nil if no item repeats.
func abridge(phrase []token) *abridgement {
	room := min(len(phrase), 32)
	a := &abridgement{phrase: phrase, kept: make([]token, 0, room), places: make([]keptPlace, 0, room)}
	var items []int // for each open bracket, where in kept its current item begins
	for i := 0; i < len(phrase); i++ {
		if t := phrase[i]; len(items) > 0 && t.Type == markToken && t.Value == "," {
			item := &a.places[min(items[len(items)-1], len(a.places)-1)]
			for stride := i + 1 - item.index; repeatsItem(phrase[item.index:][:stride-1], phrase[i:]); i += stride {
				item.repeats, item.stride = item.repeats+1, stride
			}
		}
		t := phrase[i]
		t.Pos.Line = len(a.kept) + 1
		a.kept, a.places = append(a.kept, t), append(a.places, keptPlace{index: i})
		switch {
		case t.Type == headToken || t.Type == markToken && closerOf(t) != "":
			items = append(items, len(a.kept))
		case len(items) > 0 && endsItem(t):
			if items = items[:len(items)-1]; t.Value == "," {
				items = append(items, len(a.kept))
			}
		}
	}
	if len(a.kept) == len(phrase) {
		return nil
	}
	return a
}

func endsItem(t token) bool {
	return t.Type == markToken && len(t.Value) == 1 && strings.Contains(",)]}>", t.Value)
}

// repeatsItem reports whether rest begins with a comma and a whole item like the given one.
func repeatsItem(item, rest []token) bool {
	return len(rest) > len(item)+1 && rest[0].Value == "," && endsItem(rest[len(item)+1]) &&
		slices.EqualFunc(item, rest[1:len(item)+1], func(a, b token) bool { return a.Type == b.Type && seenText(a) == seenText(b) })
}

// expand returns the tree of the whole phrase, given that of what was kept.
// It returns nil if the grammar has no list where an item was left out.
func (a *abridgement) expand(short *tree) *tree {
	root := reflect.New(reflect.TypeOf(short.root)).Elem()
	root.Set(reflect.ValueOf(short.root))
	if a.unshare(root, 0, true); a.grown != len(a.phrase)-len(a.kept) {
		return nil
	}
	return &tree{root: root.Interface()}
}

// unshare copies all that v points to, and gives it the tokens that lie shift further on in the phrase.
func (a *abridgement) unshare(v reflect.Value, shift int, isFirst bool) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil():
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		v.Set(own)
		a.unshare(own.Elem(), shift, isFirst)
	case kind == reflect.Slice && v.Len() > 0:
		a.unshareList(v, shift, isFirst)
	case kind != reflect.Struct:
	case v.Type() == tokenType:
		if t := v.Addr().Interface().(*token); t.Type != 0 {
			*t = a.phrase[a.places[t.Pos.Line-1].index+shift]
		}
	case v.Type() == positionType:
		at := v.Addr().Interface().(*tokens.Position)
		*at = a.phrase[a.places[at.Line-1].index+shift].Pos
	default:
		for i := range v.NumField() {
			a.unshare(v.Field(i), shift, isFirst)
		}
	}
}

func (a *abridgement) unshareList(list reflect.Value, shift int, isFirst bool) {
	own := reflect.Zero(list.Type())
	for i := range list.Len() {
		var place keptPlace
		switch item := list.Index(i).Interface().(type) {
		case *parameterNode:
			place = a.places[item.start().Line-1]
		case *memberNode:
			place = a.places[item.Value.Term.Pos.Line-1]
		}
		if isFirst {
			a.grown += place.repeats * place.stride
		}
		for repeat := range 1 + place.repeats {
			own = reflect.Append(own, list.Index(i))
			a.unshare(own.Index(own.Len()-1), shift+repeat*place.stride, isFirst && repeat == 0)
		}
	}
	list.Set(own)
}
