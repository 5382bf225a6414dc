package main

import (
	_ "embed"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/files/sheet"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/mcp/tools"
	"offstage/internal/steps/script"
	"offstage/scripts/typescript"
)

//go:embed globals.d.ts
var globals string

// scriptTypes declares all that a script of browser_script sees. root is the project's folder.
func scriptTypes(root string) string {
	types := &typescript.Types{
		Name:    typeName,
		Comment: comments{root, map[string]map[string]string{}}.of,
		Forms:   map[reflect.Type]string{reflect.TypeFor[sheet.Row](): "Record<string, string>"},
	}
	types.Of(reflect.TypeFor[fault.Error]())

	var out strings.Builder
	out.WriteString("// Generated from the declarations by scripts/generate.sh.\n\n" + globals + "\nexport interface Tools {\n")
	for _, tool := range tools.Registry().Tools {
		if tool.Name == script.Tool {
			continue
		}
		var results []string
		for _, result := range tool.Returns {
			results = append(results, types.Of(reflect.TypeOf(result)))
		}
		parameter := "args"
		if len(tool.Schema.Required) == 0 {
			parameter += "?"
		}
		fmt.Fprintf(&out, "%s  %s(%s: %s): Answer<%s>;\n",
			typescript.Comment("  ", tool.Doc), script.MethodOf(tool.Name), parameter, argumentType(tool.Schema, "  "), strings.Join(results, " | "))
	}
	return out.String() + "}\n" + types.Declarations()
}

var typeArgument = regexp.MustCompile(`\[.*\.(\w+)]$`)

// typeName begins with the package's, since many types are called Report: act.Report is ActReport.
func typeName(t reflect.Type) string {
	capital := func(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
	name, prefix := capital(typeArgument.ReplaceAllString(t.Name(), "Of$1")), capital(path.Base(t.PkgPath()))
	return prefix + strings.TrimPrefix(name, prefix)
}

func argumentType(schema *dispatch.Schema, indent string) string {
	switch {
	case schema.HoldsJSON():
		return "unknown"
	case schema.Enum != nil:
		return typescript.Quoted(schema.Enum, " | ")
	case schema.Type == "integer":
		return "number"
	case schema.Type == "array":
		return "Array<" + argumentType(schema.Items, indent) + ">"
	case schema.Type != "object":
		return schema.Type
	}
	body, inner := "{\n", indent+"  "
	for _, property := range schema.Properties {
		key := property.Name
		if !slices.Contains(schema.Required, key) {
			key += "?"
		}
		body += fmt.Sprintf("%s%s%s: %s;\n", typescript.Comment(inner, property.Help()), inner, key, argumentType(property.Schema, inner))
	}
	return body + indent + "}"
}
