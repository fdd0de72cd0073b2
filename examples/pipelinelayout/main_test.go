package main

import (
	"log"
	"os"
)

func Example_printLayout() {
	if err := printLayout(os.Stdout, []string{"../tint.spv"}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// set 0 binding 0: 1 COMBINED_IMAGE_SAMPLER for [FRAGMENT]
	// set 0 binding 1: 1 UNIFORM_BUFFER for [FRAGMENT]
	// set 1 binding 0: 1 COMBINED_IMAGE_SAMPLER for [FRAGMENT]
}
