// Command tsgen writes the TypeScript form of package wire, and the names of secrets from package redact, to the file
// that its argument names.
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"reflect"
	"slices"
	"strings"

	"offstage"
	"offstage/internal/redact"
	"offstage/internal/wire"
	"offstage/scripts/typescript"
)

func main() {
	// The order in which Go initialises the declarations changes with unrelated edits.
	slices.SortFunc(wire.Declarations, func(a, b wire.Declaration) int { return strings.Compare(a.Name, b.Name) })

	g := generator{&typescript.Types{Name: func(t reflect.Type) string { return cmp.Or(renamed[t.Name()], t.Name()) }}}
	for _, outsideOps := range []any{wire.Frame{}, wire.Message{}, wire.Pairing{}, wire.Proof{}, wire.OriginHeader{}} {
		g.Of(reflect.TypeOf(outsideOps))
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
	out.WriteString(g.Declarations())
	if err := os.WriteFile(os.Args[1], []byte(out.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

// renamed keeps our types from shadowing the DOM's and the language's.
var renamed = map[string]string{"Error": "Failure", "Element": "ElementInfo", "Node": "TreeNode"}

type generator struct{ *typescript.Types }

// traits lists the operations that have any.
func (g generator) traits() string {
	var out strings.Builder
	fmt.Fprintf(&out, "\nexport const TRAITS: ReadonlyMap<string, %s[]> = new Map([\n", g.Of(reflect.TypeFor[wire.Trait]()))
	for _, op := range wire.Declarations {
		if len(op.Traits) > 0 {
			fmt.Fprintf(&out, "  [%q, [%s]],\n", op.Name, typescript.Quoted(op.Traits, ", "))
		}
	}
	return out.String() + "]);\n"
}

func secretNames(names redact.NameList) string {
	var out strings.Builder
	out.WriteString("\n/** NameList in internal/redact says how each list is matched. */\nexport const SECRET_NAMES = {\n")
	fmt.Fprintf(&out, "  parts: [%s],\n", typescript.Quoted(names.Parts, ", "))
	fmt.Fprintf(&out, "  words: [%s],\n", typescript.Quoted(names.Words, ", "))
	fmt.Fprintf(&out, "  phrases: [%s],\n", typescript.Quoted(names.Phrases, ", "))
	fmt.Fprintf(&out, "  endings: [%s],\n", typescript.Quoted(names.Endings, ", "))
	return out.String() + "};\n"
}

func (g generator) optional(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		return g.Of(t) + " | undefined"
	}
	return g.Of(t)
}
