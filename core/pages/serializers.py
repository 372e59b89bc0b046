from typing import Any

from django.http import QueryDict

from core.api.serializers import FlagField, InputSerializer
from core.plain.values import trim


class FormSerializer(InputSerializer):
    """Read a page's form, where a blank field that is optional counts as absent, and a ticked checkbox sends "on"."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, QueryDict):
            data = data.copy()
            for name, field in self.fields.items():
                if name in data and not field.required and not trim(data[name]):
                    del data[name]
                elif isinstance(field, FlagField) and data.get(name) == "on":
                    data[name] = "true"
        return super().to_internal_value(data)
