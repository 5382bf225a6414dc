// Package mcp tests the ways in which a client reaches the tools: stdio, HTTP and a shell.
package mcp

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
