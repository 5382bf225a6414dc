package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheStoreGetsNoKeyAndAReasonForEachPermission(t *testing.T) {
	source, _ := os.ReadFile("../../manifest.json")
	listing, _ := os.ReadFile("../../packaging/store-listing.md")
	packed, err := forTheStore(contents{"manifest.json": source})
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct {
		Key, Description string
		Permissions      []string
		Hosts            []string `json:"host_permissions"`
	}
	if err := json.Unmarshal(packed["manifest.json"], &manifest); err != nil || manifest.Key != "" {
		t.Fatalf("%v: %+v", err, manifest)
	}
	permissions := slices.Concat(manifest.Permissions, manifest.Hosts)
	for _, permission := range permissions {
		if !strings.Contains(string(listing), "\n| `"+permission+"` | ") {
			t.Errorf("the listing gives no reason for %s", permission)
		}
	}
	if rows := strings.Count(string(listing), "\n| `"); rows != len(permissions) {
		t.Errorf("the listing has %d permissions, and the manifest %d", rows, len(permissions))
	}
	// These are the limits of the Web Store and of the MCP registry.
	if len(manifest.Description) > 132 || len(description) > 100 {
		t.Error("a description is too long")
	}
}

func TestAPlatformsPackageHasNodesNames(t *testing.T) {
	for target, want := range map[string]string{"windows/amd64": "offstage-mcp-win32-x64", "darwin/arm64": "offstage-mcp-darwin-arm64"} {
		if got := platformPackageName(target); got != want {
			t.Errorf("%s has %s", target, got)
		}
	}
}
