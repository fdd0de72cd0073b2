// Package firstpage moves a small run's heap and stack onto one large page, where the system has such.
// Clearing that takes less time than faulting in the small ones that a shader needs.
//
// Only a main package imports it. It imports next to nothing, and so is initialised before
// the packages that allocate.
package firstpage
