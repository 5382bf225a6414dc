// Package browser tests tabs and who may use them: claims, policy, the debugger and the person's controls.
package browser

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
