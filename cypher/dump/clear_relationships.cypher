// Delete every relationship, in transactions of bounded size. They go before the nodes, since a hub has millions.
MATCH ()-[r]->()
CALL (r) { DELETE r } IN TRANSACTIONS OF 20000 ROWS
