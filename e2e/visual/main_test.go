// Package visual tests screenshots, recordings, comparisons and measurements, down to the pixel.
package visual

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
