-- Lets a day that was ended too early go on, with another deal. KEYS: its mark as over, its deal.
if redis.call('DEL', KEYS[1]) == 1 then redis.call('DEL', KEYS[2]) end
