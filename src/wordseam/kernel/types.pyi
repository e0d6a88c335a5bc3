from typing import Any, TypeAlias

Int: TypeAlias = int
U32: TypeAlias = int
U64: TypeAlias = int
Real: TypeAlias = float
Bool: TypeAlias = int
Literal: TypeAlias = bytes
I32Pointer: TypeAlias = Any

U8s: TypeAlias = Any
U16s: TypeAlias = Any
U32s: TypeAlias = Any
U64s: TypeAlias = Any
I16s: TypeAlias = Any
I32s: TypeAlias = Any
I64s: TypeAlias = Any
Reals: TypeAlias = Any
Floats: TypeAlias = Any
Ints: TypeAlias = Any
