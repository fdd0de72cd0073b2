// RUN: spv-opt --symbol-dce --allow-unregistered-dialect %s | FileCheck %s --implicit-check-not=@unused

module {
  "test.launch"() {kernel = @outer::@inner::@wanted} : () -> ()
  // CHECK: module @outer
  module @outer attributes {sym_visibility = "private"} {
    func.func private @unused()
    // CHECK: module @inner
    module @inner attributes {sym_visibility = "nested"} {
      // CHECK: func.func private @helper
      func.func private @helper()
      func.func nested @unused()
      // CHECK: func.func nested @wanted
      func.func nested @wanted() {
        call @helper() : () -> ()
        return
      }
    }
  }
}
