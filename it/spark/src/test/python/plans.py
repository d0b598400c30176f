"""Reads the plans of PySpark's queries."""


def physical_plan(query):
    return query._jdf.queryExecution().executedPlan().toString()


def calls_plain_udf(query):
    """Spark prints a ScalaUDF like any other function, so the plan's text cannot tell."""
    return any(
        expression.getClass().getSimpleName() == "ScalaUDF"
        for operator in nodes(query._jdf.queryExecution().analyzed())
        for root in elements(operator.expressions())
        for expression in nodes(root)
    )


def nodes(tree):
    yield tree
    for child in elements(tree.children()):
        yield from nodes(child)


def elements(scala_seq):
    return (scala_seq.apply(i) for i in range(scala_seq.size()))


def column(query):
    """The values of the first column, from a plan that has no UDF."""
    assert not calls_plain_udf(query), physical_plan(query)
    return [row[0] for row in query.collect()]
