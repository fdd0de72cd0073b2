// RUN: export A=exported; B=private
// RUN: show A B > %t
// RUN: env A=first env B=second show A B >> %t
// RUN: env B=gone env -u B not not show A B >> %t
// RUN: env -i B=alone show A B >> %t
// RUN: echo -n 'a  $b' > word
// RUN: echo %{readfile:word} >> %t
// RUN: env FILECHECK_OPTS='--check-prefix ENV --strict-whitespace' FileCheck %s < %t
// RUN: not not env A=1 no-such-program

// ENV: A=exported B=;
// ENV-NEXT: A=first B=second;
// ENV-NEXT: A=exported B=;
// ENV-NEXT: A= B=alone;
// ENV-NEXT: a  $b
