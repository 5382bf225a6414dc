// Command tsgen writes the TypeScript form of package wire, and the names of secrets from package redact, to the file
// that its argument names.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/redact"
	"offstage/internal/wire"
)

func main() {
	// The order in which Go initialises the declarations changes with unrelated edits.
	slices.SortFunc(wire.Declarations, func(a, b wire.Declaration) int { return strings.Compare(a.Name, b.Name) })

	g := generator{named: map[string]string{}}
	var codes []string
	for _, code := range fault.Codes {
		codes = append(codes, string(code))
	}
	wire.Enums[reflect.TypeFor[fault.Code]()] = codes
	for _, outsideOps := range []any{wire.Frame{}, wire.Message{}, wire.Pairing{}, wire.Proof{}, wire.OriginHeader{}} {
		g.typeOf(reflect.TypeOf(outsideOps))
	}

	var out strings.Builder
	out.WriteString("// Code generated from internal/wire by scripts/generate.sh. DO NOT EDIT.\n\n")
	fmt.Fprintf(&out, "export const PROTOCOL = %d;\n", wire.Protocol)
	fmt.Fprintf(&out, "export const HOST_NAME = %q;\n", offstage.HostName)
	fmt.Fprintf(&out, "export const MAX_FRAME = %d;\n", wire.MaxFrame)
	fmt.Fprintf(&out, "export const MAX_MESSAGE = %d;\n", wire.MaxMessage)
	fmt.Fprintf(&out, "export const MAX_SECRETS = %d;\n", wire.MaxSecrets)
	out.WriteString(g.traits())
	out.WriteString(secretNames(redact.SharedNames))
	for _, side := range []wire.Side{wire.SideBrowser, wire.SideTab, wire.SidePage, wire.SideProbe, wire.SideEvent} {
		fmt.Fprintf(&out, "\nexport interface %sOps {\n", side)
		for _, op := range wire.Declarations {
			if op.Side == side {
				fmt.Fprintf(&out, "  %q: { params: %s; result: %s };\n", op.Name, g.optional(op.Params), g.optional(op.Result))
			}
		}
		out.WriteString("}\n")
	}
	for _, name := range slices.Sorted(maps.Keys(g.named)) {
		out.WriteString("\n" + g.named[name] + "\n")
	}
	if err := os.WriteFile(os.Args[1], []byte(out.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

// renamed keeps our types from shadowing the DOM's and the language's.
var renamed = map[string]string{"Error": "Failure", "Element": "ElementInfo", "Node": "TreeNode"}

type generator struct{ named map[string]string }

// traits lists the operations that have any.
func (g generator) traits() string {
	var out strings.Builder
	fmt.Fprintf(&out, "\nexport const TRAITS: ReadonlyMap<string, %s[]> = new Map([\n", g.typeOf(reflect.TypeFor[wire.Trait]()))
	for _, op := range wire.Declarations {
		if len(op.Traits) > 0 {
			fmt.Fprintf(&out, "  [%q, [%s]],\n", op.Name, quoteAll(op.Traits, ", "))
		}
	}
	return out.String() + "]);\n"
}

func secretNames(names redact.NameList) string {
	var out strings.Builder
	out.WriteString("\n/** NameList in internal/redact says how each list is matched. */\nexport const SECRET_NAMES = {\n")
	fmt.Fprintf(&out, "  parts: [%s],\n", quoteAll(names.Parts, ", "))
	fmt.Fprintf(&out, "  words: [%s],\n", quoteAll(names.Words, ", "))
	fmt.Fprintf(&out, "  phrases: [%s],\n", quoteAll(names.Phrases, ", "))
	fmt.Fprintf(&out, "  endings: [%s],\n", quoteAll(names.Endings, ", "))
	return out.String() + "};\n"
}

func (g generator) optional(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		return g.typeOf(t) + " | undefined"
	}
	return g.typeOf(t)
}

func (g generator) typeOf(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[wire.Raw]():
		return "unknown"
	case reflect.TypeFor[wire.None]():
		return "void"
	case reflect.TypeFor[[]byte]():
		return "string" // Base64.
	}
	switch t.Kind() {
	case reflect.Pointer:
		return g.typeOf(t.Elem())
	case reflect.Slice:
		return g.typeOf(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem()) + ">"
	case reflect.Struct:
		return g.structure(t)
	case reflect.String:
		return g.text(t)
	case reflect.Bool:
		return "boolean"
	case reflect.Int, reflect.Int64, reflect.Float64:
		return "number"
	}
	log.Fatalf("%s has no TypeScript form", t)
	return ""
}

func (g generator) text(t reflect.Type) string {
	values, ok := wire.Enums[t]
	if !ok {
		return "string"
	}
	g.named[t.Name()] = fmt.Sprintf("export type %s = %s;", t.Name(), quoteAll(values, " | "))
	return t.Name()
}

func (g generator) structure(t reflect.Type) string {
	name := t.Name()
	if name == "" {
		log.Fatalf("%s has no name, which TypeScript needs. Declare a type for it, or use wire.None.", t)
	}
	if other, ok := renamed[name]; ok {
		name = other
	}
	if _, begun := g.named[name]; begun {
		return name
	}
	g.named[name] = ""
	body := "export interface " + name + " {\n"
	for field := range t.Fields() {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if options == "omitzero" {
			key += "?"
		}
		body += fmt.Sprintf("  %s: %s;\n", key, g.typeOf(field.Type))
	}
	g.named[name] = body + "}"
	return name
}

func quoteAll[T ~string](values []T, separator string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(string(value))
	}
	return strings.Join(quoted, separator)
}
