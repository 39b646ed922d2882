//! One `dat test`: starts each engine, and puts the selected checks to it.
