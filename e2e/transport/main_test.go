// Package transport tests the link between a server and the extension: pairing, and recovery when a part of it dies.
package transport

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
