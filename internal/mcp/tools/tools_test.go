package tools

import (
	"encoding/json"
	"strings"
	"testing"

	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/mcp/server"
)

func listed(t *testing.T, groups ...string) (count, bytes int) {
	settings := config.Defaults()
	if groups != nil {
		settings.Tools = groups
	}
	var entries []any
	for _, offered := range Registry().Offered(settings) {
		entries = append(entries, server.Describe(offered))
	}
	encoded, err := json.Marshal(map[string]any{"tools": entries})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%v: %d tools in %d bytes", settings.Tools, len(entries), len(encoded))
	return len(entries), len(encoded)
}

func TestTheListFitsItsBudget(t *testing.T) {
	if count, bytes := listed(t); count > 42 || bytes > 36_000 {
		t.Error("the default list is over 42 tools or 36,000 bytes")
	}
	// This is the list for a client that takes only 40 tools.
	if count, _ := listed(t, "core", "diagnostics", "visual", "audit", "testing"); count > 40 {
		t.Error("the list without automation is over 40 tools")
	}
	if count, bytes := listed(t, "core"); count != 18 || bytes > 13_000 {
		t.Error("the core list is not 18 tools in at most 13,000 bytes")
	}
}

// Some clients reject an object without properties, or a list without items.
func TestEverySchemaIsPortable(t *testing.T) {
	var check func(path string, schema *dispatch.Schema)
	check = func(path string, schema *dispatch.Schema) {
		if (schema.Type == "object") != (len(schema.Properties) > 0) || (schema.Type == "array") != (schema.Items != nil) {
			t.Errorf("%s is a bare %s", path, schema.Type)
		}
		if schema.Items != nil {
			check(path+"[]", schema.Items)
		}
		seen := map[string]bool{}
		for _, property := range schema.Properties {
			if seen[property.Name] || property.Name == "" || property.Name == "ref" || property.Name == "selector" {
				t.Errorf("%s has a repeated, empty or reserved property %q", path, property.Name)
			}
			seen[property.Name] = true
			check(path+"."+property.Name, property.Schema)
		}
	}
	for _, declared := range Registry().Tools {
		check(declared.Name, declared.Schema)
		if !strings.HasSuffix(declared.Doc, ".") {
			t.Errorf("%s has no description in whole sentences", declared.Name)
		}
	}
}

func TestEveryArgumentHasADescription(t *testing.T) {
	for _, declared := range Registry().Tools {
		for _, argument := range declared.Schema.Arguments() {
			if strings.TrimSpace(argument.Doc) == "" {
				t.Errorf("%s has no description of %s. Give it a help or doc tag.", declared.Name, argument.Name)
			}
		}
	}
}

func TestHelpStaysOutOfTheList(t *testing.T) {
	tool, err := Registry().Find("browser_type")
	if err != nil {
		t.Fatal(err)
	}
	entry, err := json.Marshal(server.Describe(tool))
	if err != nil {
		t.Fatal(err)
	}
	for _, argument := range tool.Schema.Arguments() {
		if (argument.Name == "text" || argument.Name == "tab") && strings.Contains(string(entry), argument.Doc) {
			t.Errorf("tools/list carries the help of %s", argument.Name)
		}
	}
}
