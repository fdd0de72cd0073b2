// Package firstpage moves a small run's heap and stack onto one large page, where the system has such.
// Faulting in 500 small ones is a quarter of the time that a shader takes.
//
// Only a main package imports it. It imports next to nothing, and so is initialised before
// the packages that allocate.
package firstpage
