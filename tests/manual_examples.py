"""For the manual: the examples in a docstring are set as code. Markdown would read >>> as a quotation."""

import re

import griffe


class FencedExamples(griffe.Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            obj.docstring.value = re.sub(r"^>>> .*(?:\n.+)*", "```\n\\g<0>\n```", obj.docstring.value, flags=re.M)
