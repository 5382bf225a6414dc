// Package typescript declares in TypeScript the JSON form of Go types.
package typescript

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

// Types collects a declaration for each struct and enumeration that Of meets.
type Types struct {
	// Name gives a declaration its name.
	Name func(reflect.Type) string
	// Comment is optional. It describes a type, or one of its fields if that is named.
	Comment func(t reflect.Type, field string) string
	// Forms has the types whose JSON does not follow from their kind.
	Forms map[reflect.Type]string

	declarations map[string]string
	owners       map[string]reflect.Type
}

var commonForms = map[reflect.Type]string{
	reflect.TypeFor[wire.Raw]():  "unknown",
	reflect.TypeFor[wire.None](): "void",
	reflect.TypeFor[[]byte]():    "string", // Base64.
	reflect.TypeFor[time.Time](): "string",
}

// Of returns how TypeScript refers to a type.
func (ts *Types) Of(t reflect.Type) string {
	if form := cmp.Or(ts.Forms[t], commonForms[t]); form != "" {
		return form
	}
	switch t.Kind() {
	case reflect.Pointer:
		return ts.Of(t.Elem())
	case reflect.Slice, reflect.Array:
		return ts.Of(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + ts.Of(t.Elem()) + ">"
	case reflect.Struct:
		return ts.declare(t, func(name string) string { return "export interface " + name + " {\n" + ts.fields(t, nil) + "}" })
	case reflect.String:
		return ts.text(t)
	case reflect.Bool:
		return "boolean"
	case reflect.Int, reflect.Int64, reflect.Float64:
		return "number"
	case reflect.Interface:
		return "unknown"
	}
	log.Fatalf("%s has no TypeScript form", t)
	return ""
}

// Declarations gives them all, in the order of their names.
func (ts *Types) Declarations() string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(ts.declarations)) {
		out.WriteString("\n" + ts.declarations[name] + "\n")
	}
	return out.String()
}

func (ts *Types) text(t reflect.Type) string {
	union := Quoted(wire.Enums[t], " | ")
	if t == reflect.TypeFor[fault.Code]() {
		union = Quoted(fault.Codes, " | ")
	}
	if union == "" {
		return "string"
	}
	return ts.declare(t, func(name string) string { return fmt.Sprintf("export type %s = %s;", name, union) })
}

func (ts *Types) declare(t reflect.Type, write func(name string) string) string {
	if t.Name() == "" {
		log.Fatalf("%s has no name, which TypeScript needs. Declare a type for it, or use wire.None.", t)
	}
	if ts.owners == nil {
		ts.owners, ts.declarations = map[string]reflect.Type{}, map[string]string{}
	}
	name := ts.Name(t)
	switch owner := ts.owners[name]; owner {
	case nil:
		ts.owners[name] = t // It is set first, since a type may hold itself.
		ts.declarations[name] = ts.comment("", t, "") + write(name)
	case t:
	default:
		log.Fatalf("%s and %s would both be called %s in TypeScript", owner, t, name)
	}
	return name
}

// fields leaves out the keys that are taken, as an outer struct's hide those of one that it embeds.
func (ts *Types) fields(t reflect.Type, taken []string) string {
	keyOf := func(field reflect.StructField) string { return strings.Split(field.Tag.Get("json"), ",")[0] }
	withOwn := slices.Clone(taken)
	for field := range t.Fields() {
		withOwn = append(withOwn, keyOf(field))
	}
	var out strings.Builder
	for field := range t.Fields() {
		switch key := keyOf(field); {
		case field.Anonymous && key == "" && field.Type.Kind() == reflect.Pointer:
			out.WriteString(ts.fields(field.Type.Elem(), withOwn))
		case field.Anonymous && key == "":
			out.WriteString(ts.fields(field.Type, withOwn))
		case field.IsExported() && key != "-" && !slices.Contains(taken, key):
			if strings.Contains(field.Tag.Get("json"), ",omit") {
				key += "?"
			}
			fmt.Fprintf(&out, "%s  %s: %s;\n", ts.comment("  ", t, field.Name), key, ts.Of(field.Type))
		}
	}
	return out.String()
}

func (ts *Types) comment(indent string, t reflect.Type, field string) string {
	if ts.Comment == nil {
		return ""
	}
	return Comment(indent, ts.Comment(t, field))
}

// Comment is a line that documents the next one, or nothing for no text.
func Comment(indent, text string) string {
	if text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "*/", `*\/`) + " */\n"
}

// Quoted joins string literals.
func Quoted[T ~string](values []T, separator string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(string(value))
	}
	return strings.Join(quoted, separator)
}
