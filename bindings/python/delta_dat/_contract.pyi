from collections.abc import Sequence

ROW_OPS: tuple[str, ...]
READER_OPS: tuple[str, ...]
WRITER_OPS: tuple[str, ...]

class EngineContract:
    features: Sequence[str]
    writer_features: Sequence[str]
    write_options: Sequence[str]
    stores: Sequence[str]
    catalogs: Sequence[str]
    representation: Sequence[str]
    refusals: tuple[type[BaseException], ...]
    def is_refusal(self, error: BaseException) -> bool: ...

def failure_of(engine: EngineContract, error: BaseException) -> tuple[str, str]: ...
def greeting_of(engine: EngineContract, ops: Sequence[str]) -> dict[str, Sequence[str]]: ...
def is_panic(error: BaseException) -> bool: ...
def tells_of_breakdown(message: str) -> bool: ...
def tells_of_mistake(message: str) -> bool: ...
