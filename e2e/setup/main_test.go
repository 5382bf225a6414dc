// Package setup tests the commands that set Offstage up, and the private browser.
package setup

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
