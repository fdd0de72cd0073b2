//go:build !unix

package infile

import "os"

func mapFile(*os.File, int) (data []byte, release func()) { return nil, nil }
