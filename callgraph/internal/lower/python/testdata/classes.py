@register
class Order(Base[int], table=True):
    LIMIT = 10
    kind: ClassVar[str] = "order"
    id: Annotated[int, Field(gt=0)]
    notes: "Optional[list[Note]]" = None

    def total(self, limit=LIMIT) -> float | None:
        return super().total(LIMIT)

    @login_required
    def ship(self): ...

    @property
    def name(self):
        return self.__class__.__name__

    @name.setter
    def name(self, value):
        pass

    @staticmethod
    @cache
    def parse(text: str):
        pass

    if DEBUG:
        def dump(self):
            pass
