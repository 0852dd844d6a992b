// What the reader $name has learned from, and how it did on the questions that were held out.
MATCH (reader:Reader {name: $name})
RETURN reader.accuracy AS accuracy, reader.held_out AS held_out,
  COLLECT { MATCH (reader)-[:HAS]->(e:Example) RETURN [e.lines, e.answers] } AS examples
