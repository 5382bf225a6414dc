package redact

import (
	"encoding/json"
	"os"
	"testing"
)

// The page script is tested against the same file, in extension/test/secrets.test.ts.
func TestWhichNamesAreSecret(t *testing.T) {
	text, err := os.ReadFile("testdata/names.json")
	if err != nil {
		t.Fatal(err)
	}
	var names map[string][]string
	if err := json.Unmarshal(text, &names); err != nil {
		t.Fatal(err)
	}
	isSecret := map[string]bool{"secretInBoth": true, "secretOnlyInData": true, "secretOnlyInFields": false, "ordinary": false}
	for group, want := range isSecret {
		if len(names[group]) == 0 {
			t.Errorf("the file has no names under %s", group)
		}
		for _, name := range names[group] {
			if got := IsSecret(name, "4821"); got != want {
				t.Errorf("%q, under %s, gave %v", name, group, got)
			}
		}
	}
}
