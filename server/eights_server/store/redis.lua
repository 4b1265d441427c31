-- The atomic steps of the Redis store. ARGV[1] is MessagePack: the step, its caller, its arguments.
--
--   eights:meta             hash: identity, version
--   eights:node:ID          the node's URL, for as long as its lease lasts; eights:nodes has the IDs
--   eights:room:CODE        hash: owner, epoch, call (the owner's last), snapshot, moves, keys
--   eights:seat:KEY         the code of the room in which that token hash holds a seat
--   eights:record:MATCH:N   a finished hand
--   eights:rooms, :records  the codes and the records, sorted by last use

local call = redis.call
local request = cmsgpack.unpack(ARGV[1])
local caller = request[2]
local steps = {}

local LOST, OUT_OF_STEP = 0, -1
local SWEEP_BATCH = 500
local TOMBSTONE_SECONDS = 86400

local function room_key(code) return "eights:room:" .. code end

local function own(room, epoch)
  call("HSET", room, "owner", caller.node, "epoch", epoch, "call", caller.call)
  return epoch
end

local function set_seats(code, keys)
  local room, joined = room_key(code), table.concat(keys, " ")
  local before = call("HGET", room, "keys") or ""
  if before == joined then return end
  for key in string.gmatch(before, "%S+") do call("DEL", "eights:seat:" .. key) end
  for _, key in ipairs(keys) do call("SET", "eights:seat:" .. key, code) end
  call("HSET", room, "keys", joined)
end

-- The owner and epoch stay for a while, so that a former owner cannot bring the room back.
local function delete(code)
  local room = room_key(code)
  set_seats(code, {})
  call("HDEL", room, "snapshot", "moves")
  call("EXPIRE", room, TOMBSTONE_SECONDS)
  call("ZREM", "eights:rooms", code)
end

-- Returns the room's epoch, or LOST, or OUT_OF_STEP.
local function write(change, now)
  local room = room_key(change.code)
  local owner, epoch, last_call, moves =
    unpack(call("HMGET", room, "owner", "epoch", "call", "moves"))
  epoch, last_call = tonumber(epoch) or 0, tonumber(last_call) or 0
  local mine = owner == caller.node and epoch == change.epoch
  -- An epoch below the caller's, or none, means that the room is new or Redis has lost writes.
  if owner and not mine and epoch >= change.epoch then return LOST end
  if mine and last_call > caller.call then return LOST end -- it timed out, and was overtaken
  local in_step = mine and moves and last_call == change.last_call
  if not (in_step or change.snapshot or change.delete) then return OUT_OF_STEP end

  epoch = own(room, math.max(change.epoch, 1))
  if change.delete then
    delete(change.code)
  elseif change.snapshot then
    call("HSET", room, "snapshot", change.snapshot, "moves", "")
    call("PERSIST", room)
    call("ZADD", "eights:rooms", now, change.code)
    set_seats(change.code, change.keys)
  else
    call("HSET", room, "moves", moves .. " " .. change.moves)
  end
  for _, record in ipairs(change.records) do
    call("SET", "eights:record:" .. record[1], record[2])
    call("ZADD", "eights:records", now, record[1])
  end
  return epoch
end

function steps.open(identity, version)
  call("HSETNX", "eights:meta", "identity", identity)
  call("HSETNX", "eights:meta", "version", version)
  return call("HMGET", "eights:meta", "identity", "version")
end

-- Returns whether the lease was still held, then the URL of each live node.
function steps.renew()
  local lease = "eights:node:" .. caller.node
  local answer = { call("EXISTS", lease) }
  call("SET", lease, caller.url, "PX", caller.lease)
  call("SADD", "eights:nodes", caller.node)
  for _, node in ipairs(call("SMEMBERS", "eights:nodes")) do
    local url = call("GET", "eights:node:" .. node)
    if url then table.insert(answer, url) else call("SREM", "eights:nodes", node) end
  end
  return answer
end

function steps.claim(code, now)
  local room = room_key(code)
  local owner, epoch, snapshot, moves =
    unpack(call("HMGET", room, "owner", "epoch", "snapshot", "moves"))
  if not snapshot then return {} end
  local url = owner ~= caller.node and call("GET", "eights:node:" .. owner)
  if url then return { url } end
  call("ZADD", "eights:rooms", now, code)
  return { own(room, epoch + 1), snapshot, moves }
end

function steps.commit(now, changes)
  local epochs = {}
  for at, change in ipairs(changes) do epochs[at] = write(change, now) end
  return epochs
end

function steps.touch(now, codes)
  for _, code in ipairs(codes) do call("ZADD", "eights:rooms", "XX", now, code) end
end

-- Returns how much it deleted; the caller repeats until that is nothing.
function steps.sweep(rooms_before, records_before, most_records)
  local function older(index, than)
    return call("ZRANGEBYSCORE", index, "-inf", "(" .. than, "LIMIT", 0, SWEEP_BATCH)
  end
  local codes, names = older("eights:rooms", rooms_before), older("eights:records", records_before)
  local excess = math.min(call("ZCARD", "eights:records") - most_records, SWEEP_BATCH)
  if excess > #names then names = call("ZRANGE", "eights:records", 0, excess - 1) end
  for _, code in ipairs(codes) do delete(code) end
  for _, name in ipairs(names) do
    call("DEL", "eights:record:" .. name)
    call("ZREM", "eights:records", name)
  end
  return #codes + #names
end

function steps.close()
  call("DEL", "eights:node:" .. caller.node)
end

return steps[request[1]](unpack(request, 3))
