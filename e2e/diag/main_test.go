// Package diag tests the console, network and performance tools.
package diag

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
