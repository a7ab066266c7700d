-- The nodes whose leases have not run out, each followed by the lease's end. KEYS: nodes.
return redis.call('ZRANGE', KEYS[1], clock(), '+inf', 'BYSCORE', 'WITHSCORES')
