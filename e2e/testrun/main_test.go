// Package testrun tests sessions, flows, actors and dev servers.
package testrun

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
