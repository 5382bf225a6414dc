// Package page tests loading, reading and acting in a page.
package page

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
