# %% [raw]
# tables = ["golf", "watermelon-2.0", "loan"]
#
# [zh]
# "fog" = "雾"
# "good" = "好瓜"
# "the commonest class" = "样本最多的类别"
# "the columns that can still divide these rows" = "还能把这些样本分开的属性"
# "stopping rules 1 and 2" = "停止条件 1 和 2"
# "of equal gains, max keeps the first" = "增益并列时，max 取最靠前的"
# "stopping rule 3" = "停止条件 3"
# "every value in the whole table" = "整张表中出现过的所有取值"
# "my id3" = "我的 id3"
# "First tree:" = "第一棵树："
# "Second tree:" = "第二棵树："
# "switch A" = "开关甲"
# "switch B" = "开关乙"
# "lit" = "灯亮"
# "up" = "上"
# "down" = "下"
# "replace this line with your code" = "把这一行换成你的代码"

# %% [markdown] tags=["en"]
r"""
# 03 · Growing a tree

Information gain picks one good question. How do we get from one question to a whole tree, and how does the tree know when to stop?

After this lesson you can grow a tree by hand with the **ID3** algorithm, write ID3 in about 30 lines of Python, read a tree as rules, and use it to predict.
"""

# %% [markdown] tags=["zh"]
r"""
# 03 · 生成决策树

信息增益能帮我们挑出一个好问题。可是怎样从一个问题得到一整棵树？树又怎么知道该在哪里停下？

学完本课，你能用 **ID3** 算法手工生成决策树，用 30 行左右的 Python 实现它，把树改写成规则，并用它做预测。
"""

# %%
import pandas as pd

import dtviz as dt

dt.language("en")
golf = dt.load("golf")

# %% [markdown] tags=["en"]
r"""
## 1. Ask the best question, then do it again

Recall from lesson 02 that a column $a$ with $V$ values splits the rows $D$ into parts $D^1, \dots, D^V$, and that its gain is the entropy that the split removes:

$$\mathrm{Gain}(D, a) = \mathrm{Ent}(D) - \sum_{v=1}^{V} \frac{|D^v|}{|D|}\,\mathrm{Ent}(D^v)$$

Here are the four gains on all 14 days.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 选最好的问题，然后如法炮制

先回顾第 02 课：属性 $a$ 有 $V$ 个取值，把样本集 $D$ 划分成 $D^1, \dots, D^V$，划分前后信息熵的下降量就是信息增益：

$$\mathrm{Gain}(D, a) = \mathrm{Ent}(D) - \sum_{v=1}^{V} \frac{|D^v|}{|D|}\,\mathrm{Ent}(D^v)$$

在全部 14 个样本上，四个属性的信息增益如下。
"""

# %%
dt.scores(golf, "play")[["gain"]].round(3)

# %% [markdown] tags=["en"]
r"""
Outlook wins with 0.247, so it becomes the root. Its branches lead to three children.

The 4 overcast days are all yes, so that child is finished. The 5 sunny days are still mixed. But look at them: they are just a smaller table, and we already know what to do with a table.
"""

# %% [markdown] tags=["zh"]
r"""
“天气”的增益最大，为 0.247，于是用它划分根结点。三个分支通向三个子结点。

4 个阴天全是“是”，这一支已经完成。5 个晴天里两类都有，怎么办？把它们单独拿出来看，不过是一张更小的表，而拿到一张表该做什么，我们已经会了。
"""

# %%
sunny = golf[golf["outlook"] == "sunny"]
sunny

# %% [markdown] tags=["en"]
r"""
Now $D$ means these five days alone: 2 yes and 3 no, so $\mathrm{Ent}(D) = 0.971$. Try each remaining column.

| Column | Its parts (yes : no) | Entropy left | Gain |
|:--|:--|:--|:--|
| temperature | hot 0:2, mild 1:1, cool 1:0 | $\frac25 \cdot 0 + \frac25 \cdot 1 + \frac15 \cdot 0 = 0.400$ | 0.571 |
| humidity | high 0:3, normal 2:0 | $\frac35 \cdot 0 + \frac25 \cdot 0 = 0$ | **0.971** |
| windy | false 1:2, true 1:1 | $\frac35 \cdot 0.918 + \frac25 \cdot 1 = 0.951$ | 0.020 |

Humidity removes all the entropy, so it is the next question. Notice that the gains must be worked out afresh at every node: temperature was last at the root, and here it is second.
"""

# %% [markdown] tags=["zh"]
r"""
现在 $D$ 只指这 5 个样本：2 个“是”，3 个“否”，$\mathrm{Ent}(D) = 0.971$。把剩下的属性逐个试一遍：

| 属性 | 各子集（是 : 否） | 划分后的熵 | 信息增益 |
|:--|:--|:--|:--|
| 温度 | 炎热 0:2，温和 1:1，凉爽 1:0 | $\frac25 \cdot 0 + \frac25 \cdot 1 + \frac15 \cdot 0 = 0.400$ | 0.571 |
| 湿度 | 高 0:3，正常 2:0 | $\frac35 \cdot 0 + \frac25 \cdot 0 = 0$ | **0.971** |
| 有风 | 否 1:2，是 1:1 | $\frac35 \cdot 0.918 + \frac25 \cdot 1 = 0.951$ | 0.020 |

“湿度”把熵降到了 0，下一个问题就问它。注意，每到一个结点，信息增益都要重新计算：“温度”在根结点排最后，在这里却排第二。
"""


# %% tags=["claims"]
def parts(rows, column):
    target = rows.columns[-1]
    groups = rows.groupby(column)[target]
    return {value: ((y == "yes").sum(), (y == "no").sum()) for value, y in groups}


at_root = dt.scores(golf, "play")["gain"]
assert (at_root.idxmax(), at_root.idxmin()) == ("outlook", "temperature")
assert parts(golf, "outlook") == {"sunny": (2, 3), "overcast": (4, 0), "rain": (3, 2)}
assert parts(sunny, "temperature") == {"hot": (0, 2), "mild": (1, 1), "cool": (1, 0)}
assert parts(sunny, "humidity") == {"high": (0, 3), "normal": (2, 0)}
assert parts(sunny, "windy") == {"false": (1, 2), "true": (1, 1)}
assert round(dt.entropy(sunny, "play"), 3) == 0.971 and round(dt.entropy([1, 2]), 3) == 0.918
worked = {"temperature": (0.4, 0.571), "humidity": (0, 0.971), "windy": (0.951, 0.02)}
for column, (left, gain) in worked.items():
    assert round(dt.conditional_entropy(sunny, "play", column), 3) == left
    assert round(dt.gain(sunny, "play", column), 3) == gain

# %% [markdown] tags=["en"]
r"""
That is all there is to Quinlan's ID3: **split on the column with the largest gain, then treat each child as a new table.** A procedure that calls on itself like this is called **recursive**.

**Predict.** The 5 rainy days, below, are still mixed. Once the tree is on show, click any node to look inside it.
"""

# %% [markdown] tags=["zh"]
r"""
Quinlan 提出的 ID3 算法，思路就这么简单：**选信息增益最大的属性来划分，再把每个子结点当作一张新表，如法炮制。** 这种自己调用自己的过程叫作**递归**（recursion）。

**先猜一猜。** 5 个雨天里也是两类都有，如下表。随后的图中，点击任一结点可以查看详情。
"""

# %%
golf[golf["outlook"] == "rain"]

# %%
tree = dt.grow(golf, "play", method="id3")
dt.guess("03/rainy-days", dt.explore(tree, step=2))

# %% tags=["claims"]
assert [step.column for step in tree.steps] == ["outlook", "humidity", "windy"]
assert round(tree.steps[2].gain, 3) == 0.971 and round(tree.steps[2].gains["humidity"], 3) == 0.02
assert tree.n_leaves == 5 and tree.score(golf) == 1
assert parts(golf[golf["outlook"] == "rain"], "temperature") == {"mild": (2, 1), "cool": (1, 1)}

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

On rainy days humidity gains only 0.020, while windy gains 0.971. Each branch gets the question that suits its own rows. After three splits every leaf is pure, and the tree is finished.

</details>

## 2. When to stop

On golf, every branch ended in a pure node. To meet another kind of ending, we turn to the 17 watermelons of Zhou Zhihua's textbook. Can we tell a good melon without cutting it open?
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

在雨天，“湿度”的增益只有 0.020，“有风”却有 0.971。每个分支都按自己的样本挑问题。划分三次之后，所有叶结点都只含一类样本，树就长成了。

</details>

## 2. 何时停止

在高尔夫数据上，每个分支都是分到纯为止。要见识另一种情形，请看西瓜书里的 17 个西瓜：不切开，能判断是不是好瓜吗？
"""

# %%
melons = dt.load("watermelon-2.0")
melons

# %% [markdown] tags=["en"]
r"""
**Predict.** Melons 6, 8 and 15 have a clear texture and a slightly curled stem, so they reach the same node. Find them in the table: step 3 splits them.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 纹理清晰、根蒂稍蜷的瓜有 6、8、15 号三个，它们走到同一个结点。先在表中找到它们，第 3 步就要划分这个结点。
"""

# %%
melon_tree = dt.grow(melons, "good", method="id3")
dt.guess("03/pale-melon", dt.explore(melon_tree, step=2))

# %% tags=["claims"]
three = melons[(melons["texture"] == "clear") & (melons["stem"] == "slightly curled")]
assert len(melons) == 17 and three["good"].to_dict() == {6: "yes", 8: "yes", 15: "no"}
assert melon_tree.steps[2].path == ("clear", "slightly curled")
assert melon_tree.steps[2].column == "color"
assert melons["good"].mode()[0] == "no"
pale = melon_tree.node("clear", "slightly curled", "pale")
assert pale.weight == 0 and melon_tree.answer(pale) == "yes" and melon_tree.n_leaves == 9
first = melon_tree.steps[0]
assert first.column == "texture" and round(first.gain, 3) == 0.381
assert round(first.gains["color"], 3) == 0.108
printed_in_the_book = 0.109
assert round(first.gains["color"], 3) != printed_in_the_book

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It says yes. The empty leaf, marked “0 rows”, has no evidence of its own, so it borrows the nearest there is: two of its parent's three melons are good. We keep the branch because pale melons do exist, and one may arrive here some day.

</details>

The finished tree, with its 9 leaves, is Zhou's figure 4.4. If you are checking against the book, color's gain at the root is 0.108; the book prints 0.109 because it rounds along the way.

In all, three **stopping rules** say when a node becomes a leaf.

| | The node | The leaf predicts |
|:--|:--|:--|
| 1 | is **pure**: all its rows have one class | that class |
| 2 | has **no column left** that can divide its rows | its own commonest class |
| 3 | is **empty**: no row took this branch | its parent's commonest class |

Rule 2 applies when rows agree in every column but differ in class, like two days with the same weather, on only one of which the golfer played. No question can tell them apart. If the classes tie, either will do; dtviz takes the one that appears first in the table.

## 3. ID3 in 30 lines

You now know enough to write it yourself. First come the two measures from lessons 01 and 02. Here `rows` is a table, and `target` is the name of the column to predict.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

判为好瓜。这个叶结点是空的（图中标着“0 个样本”），自己没有任何依据，只好就近借用父结点的：那里的三个瓜有两个是好瓜。之所以保留这个分支，是因为浅白的瓜确实存在，说不定哪天就会走到这里。

</details>

最终这棵有 9 个叶结点的树，就是西瓜书的图 4.4。对照原书时请留意：根结点上“色泽”的增益应为 0.108，书上的 0.109 是中间结果舍入造成的。

归纳起来，**停止条件**有三个。遇到下面任何一种情形，结点就成为叶结点，递归返回。

| | 当前结点 | 叶结点的类别 |
|:--|:--|:--|
| 1 | 样本**全属于同一类别** | 就是这个类别 |
| 2 | **没有属性**能再把样本分开 | 本结点中样本最多的类别 |
| 3 | **是空的**，没有样本走到这个分支 | 父结点中样本最多的类别 |

情形 2 是指样本的各个属性都相同、类别却不同。比如两天的天气状况一模一样，一天打了球，一天没打，那么问什么都分不开它们。两类一样多时，取哪一类都可以，dtviz 取表中先出现的那一类。

## 3. 30 行写出 ID3

现在可以自己动手实现了。先写第 01、02 课的两个度量，其中 `rows` 是一张表，`target` 是标记所在的列名。
"""

# %%
from math import log2


def entropy(rows, target):
    return -sum(p * log2(p) for p in rows[target].value_counts(normalize=True))


def gain(rows, target, column):
    parts = [part for _, part in rows.groupby(column)]
    left = sum(len(part) / len(rows) * entropy(part, target) for part in parts)
    return round(entropy(rows, target) - left, 9)


# %% [markdown] tags=["en"]
r"""
Why round? Computer arithmetic is very slightly inexact, so two equal gains can differ in their sixteenth decimal. Rounding lets a tie be a tie.

Now the recursion. A tree is a dict: a leaf holds its class under `"leaf"`; any other node holds its column under `"split"` and its children under `"branches"`. `"weight"` counts a node's rows. `rows` shrinks from call to call, while `table` stays the whole table, so that every value gets a branch. Find the three stopping rules, and the line where `id3` calls itself.
"""

# %% [markdown] tags=["zh"]
r"""
为什么要用 `round`？浮点运算有微小的误差，本该相等的两个增益可能在小数点后第 16 位上不同。舍入之后，并列的才真正并列。

接着写递归。我们用字典表示树：叶结点的类别放在 `"leaf"` 里；其他结点的划分属性放在 `"split"` 里，子结点放在 `"branches"` 里；`"weight"` 是结点的样本数。`rows` 随着递归越来越小，`table` 则始终是整张表，这样每个取值都能有一个分支。读代码时，请找出三个停止条件，以及 `id3` 调用自己的那一行。
"""


# %%
def id3(rows, target, table):
    commonest = rows[target].mode()[0]  # the commonest class
    # the columns that can still divide these rows
    columns = [c for c in rows.columns if c != target and rows[c].nunique() > 1]
    if rows[target].nunique() == 1 or not columns:  # stopping rules 1 and 2
        return {"leaf": commonest, "weight": len(rows)}

    # of equal gains, max keeps the first
    best = max(columns, key=lambda column: gain(rows, target, column))
    branches = {}
    for value in table[best].unique():  # every value in the whole table
        part = rows[rows[best] == value]
        if part.empty:  # stopping rule 3
            branches[value] = {"leaf": commonest, "weight": 0}
        else:
            branches[value] = id3(part, target, table)
    return {"split": best, "weight": len(rows), "branches": branches}


# %% [markdown] tags=["en"]
r"""
We never cross a used column off a list. There is no need: below a split on outlook, every row has the same outlook, so that column drops out by itself. Each call has fewer columns to work with, so the recursion must end.

Try it on golf. At the root, the rows are the whole table.
"""

# %% [markdown] tags=["zh"]
r"""
代码里并没有“删去用过的属性”这一步，因为用不着：按“天气”划分之后，同一分支里的样本天气都相同，这个属性自然就不再入选。每深入一层，可用的属性至少少一个，所以递归一定会结束。

在高尔夫数据上试一试。在根结点，`rows` 就是整张表。
"""

# %%
id3(golf, "play", golf)

# %% [markdown] tags=["en"]
r"""
Is it right? `dt.tree` turns your dict into a tree that dtviz can draw and predict with. `dt.compare` then goes down two trees together, and marks the first node where they part, if there is one. Try it on the melons.
"""

# %% [markdown] tags=["zh"]
r"""
写得对不对？`dt.tree` 能把你的字典变成 dtviz 的树，照样可以画图、预测。`dt.compare` 再从根结点起逐个比较两棵树，如有不同，就标出最先出现分歧的结点。用西瓜数据检验一下。
"""

# %%
my_tree = dt.tree(id3(melons, "good", melons), melons)
dt.compare(my_tree, melon_tree, names=["my id3", "dtviz"])

# %% tags=["claims"]
assert dt.compare(my_tree, melon_tree).same
assert id3(melons, "good", melons) == melon_tree.to_dict()
assert id3(golf, "play", golf) == tree.to_dict()

# %% [markdown] tags=["en"]
r"""
### The same steps inside dtviz

The two agree because they take the same steps. `dt.source` shows the code that `dt.grow` really runs. It serves later lessons too, so do not read it all: look for your own lines in the first four functions. The rest are your `gain` and `entropy`, on counts. A `bud` is a node together with its rows.

| In your `id3` | In dtviz | Look for |
|:--|:--|:--|
| rule 1, `nunique() == 1` | `reason_to_stop` | `node.is_pure` |
| rule 3, `part.empty` | `reason_to_stop` | `not node.weight` |
| `columns = [...]`, and the gain of each | `generate` | `method.candidates(mixed)` |
| rule 2, `not columns` | `reason_not_to_split` | `not node.candidates` |
| `best = max(...)` | `choose_best` | `highest(...)`, then `node.best[0]` |
| `for value in ...` | `generate` | `divide(due)` |
| `id3` calls itself | `generate` | `fresh += children` |

Only the last differs in kind. Your `id3` finishes one branch before it starts the next, while dtviz keeps the children in a list and grows a whole level at a time. Each node looks only at its own rows, so the order does not change the tree. The comments' line numbers are those of Zhou's figure 4.2.
"""

# %% [markdown] tags=["zh"]
r"""
### dtviz 里的同一套步骤

结果相同，是因为步骤本来就相同。`dt.source` 可以显示 `dt.grow` 实际运行的代码。后面几课的算法也用这段代码，所以不必通读，只要对照下表，在前四个函数里找到自己写的那几行；其余的函数相当于你的 `gain` 和 `entropy`。代码中的 `bud` 指一个结点连同它的样本。

| 你的 `id3` | dtviz 中的函数 | 对应的代码 |
|:--|:--|:--|
| 停止条件 1：`nunique() == 1` | `reason_to_stop` | `node.is_pure` |
| 停止条件 3：`part.empty` | `reason_to_stop` | `not node.weight` |
| `columns = [...]` 及各属性的增益 | `generate` | `method.candidates(mixed)` |
| 停止条件 2：`not columns` | `reason_not_to_split` | `not node.candidates` |
| `best = max(...)` | `choose_best` | 先 `highest(...)`，再取 `node.best[0]` |
| `for value in ...` | `generate` | `divide(due)` |
| `id3` 调用自己 | `generate` | `fresh += children` |

真正不同的只有最后一行：你的 `id3` 长完一个分支再长下一个，dtviz 则把子结点存进列表，一层一层地长。每个结点只看自己的样本，所以先后次序不影响结果。注释里的行号指的是西瓜书图 4.2 的伪代码。
"""

# %%
dt.source(dt.grow)

# %% tags=["claims"]
functions = {part.split("(")[0]: part for part in dt.source(dt.grow).code.split("def ")}
looked_for = {
    "reason_to_stop": ["node.is_pure", "not node.weight"],
    "reason_not_to_split": ["not node.candidates"],
    "choose_best": ["highest(", "node.best[0]"],
    "generate": ["method.candidates(mixed)", "divide(due)", "fresh += children"],
}
for name, lines in looked_for.items():
    assert all(line in functions[name] for line in lines), name

# %% [markdown] tags=["en"]
r"""
## 4. A tree is a set of rules

Walk from the root to a leaf, join the answers with "and", and you have a rule. There is one for each leaf. Every combination of the values in the table fits exactly one rule, so the rules never contradict each other. This is why people like trees: you can read what was learned.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 一棵树就是一组规则

从根结点走到一个叶结点，把沿途的条件用“且”连起来，就得到一条**规则**（rule）；有几个叶结点就有几条。每个样本恰好符合其中一条，既不重复也不遗漏，即“互斥且完备”。决策树受欢迎，很大程度上就因为它学到的东西人能读懂。
"""

# %%
for rule in tree.rules():
    print(rule)

# %% [markdown] tags=["en"]
r"""
It works the other way too: any **Boolean formula**, which joins true-or-false columns with "and", "or" and "not", can be written as a tree. For "P and Q", ask P. If it is false, answer no; otherwise ask Q. That makes 3 leaves. At worst, ask about all $n$ columns on every path, which gives each of the $2^n$ combinations a leaf of its own.

The same idea fits a tree to a table. Keep asking until the rows in each leaf agree in every column. Unless two such rows differ in class, every leaf is then pure. So a table without such a clash always has a **consistent** tree: one that gets all its rows right. Whether that tree is right about new rows is another matter.
"""

# %% [markdown] tags=["zh"]
r"""
反过来，用“且”“或”“非”把真假值属性连起来的任何**布尔表达式**（Boolean formula），也都能写成决策树。以“P 且 Q”为例：先问 P，为假就判“否”，为真再问 Q，共 3 个叶结点。最坏的情形，不过是每条路径都把 $n$ 个属性问遍，让 $2^n$ 种取值组合各占一个叶结点。

对数据表也是同样的道理：一直问下去，直到每个叶结点里的样本在所有属性上都相同。只要没有“属性完全相同而类别不同”的冲突数据，这时每个叶结点都是纯的。所以，不含冲突数据的表，必定存在与它**一致**（consistent）的决策树，即把表中样本全部判对的树。至于它对新样本判得准不准，则是另一回事。
"""

# %% [markdown] tags=["en"]
r"""
## 5. Predicting

The rows that a tree was grown from are its **training rows**. The point of a tree is to answer for new ones: start at the root, take the branch that matches the row, and repeat until you reach a leaf. Here are four days that are not in the diary.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 用树做预测

用来生成树的样本叫作**训练样本**（training sample），而建树是为了判断新样本：从根结点出发，按样本的取值选择分支，一直走到叶结点。下面是日记里没有的四天。
"""

# %%
days = pd.DataFrame(
    [
        ["sunny", "hot", "normal", "true"],
        ["overcast", "cool", "high", "true"],
        ["rain", "hot", "normal", "true"],
        ["fog", "mild", "high", "true"],
    ],
    index=["A", "B", "C", "D"],
    columns=["outlook", "temperature", "humidity", "windy"],
)
days

# %% [markdown] tags=["en"]
r"""
**Predict.** Work out days A, B and C from the rules, then guess at day D. To check, choose a day with the first slider, and walk it down with the second.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 先按规则判断 A、B、C 三天，再猜一猜 D。验证时，用第一个滑块选样本，用第二个滑块让它一步步往下走。
"""

# %%
dt.guess("03/foggy-day", dt.explore(dt.scenes.send_down(tree, days)))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

A is yes, B is yes after a single question, and C is no.

For D, dtviz follows all three branches, in the proportions of the training days: 5/14 sunny, 4/14 overcast and 5/14 rain. The sunny and rainy parts end in no, so no wins with 10/14, or 71.4%. The same idea copes with a value that is missing altogether.

</details>

`predict` does this for a whole table at once.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

A 为“是”；B 只问一个问题就得到“是”；C 为“否”。

对于 D，dtviz 让它按训练样本的比例同时走三个分支：晴 5/14，阴 4/14，雨 5/14。“晴”和“雨”两份最后都落到“否”，合计 10/14，即 71.4%，所以预测为“否”。属性值缺失时，用的也是这个办法。

</details>

`predict` 可以一次预测整张表。
"""

# %%
tree.predict(days).to_frame()

# %% tags=["claims"]
assert days.merge(golf).empty
assert tree.predict(days).tolist() == ["yes", "yes", "no", "no"]
assert round(tree.predict_proba(days).loc["D", "no"], 3) == round(10 / 14, 3) == 0.714
assert len(tree.rules()) == tree.n_leaves

# %% [markdown] tags=["en"]
r"""
## 6. Your turn

Now you choose the questions. Li Hang's table has 15 loan applications, and whether each was approved.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 自己动手建一棵

这回由你来选问题。下面是李航书中的 15 份贷款申请，“类别”一列表示是否批准。
"""

# %%
loan = dt.load("loan")
loan

# %% [markdown] tags=["en"]
r"""
Pick a column, look at how it would divide the rows, and press **Split**; only then are the gains shown. Click a mixed leaf to go on, and **Undo** to try again. The **accuracy** is the share of the rows that your tree gets right.

**Predict.** How small can the tree be? Take a guess, and try to build it. Then see what it costs to start with age.
"""

# %% [markdown] tags=["zh"]
r"""
选一个属性，看看它会把样本分成什么样，再点“划分”，这时才会显示各属性的信息增益。点击不纯的叶结点可以继续划分，点“撤销”可以重来。表中的**精度**（accuracy）是判对的样本所占的比例。

**先猜一猜。** 这棵树最小能有多小？先猜一个数，再动手把它建出来；再试试一上来就问“年龄”会怎样。
"""

# %%
mine = dt.build(loan, hide_scores=True)
dt.guess("03/fewest-leaves", mine)

# %% tags=["claims"]
assert len(loan) == 15 and [step.column for step in dt.grow(loan).steps] == [
    "homeowner",
    "employed",
]
assert dt.grow(loan).n_leaves == 3 and dt.grow(loan).score(loan) == 1
assert all(dt.conditional_entropy(loan, "approved", column) > 0 for column in loan.columns[:-1])
by_age = dt.grow(loan, force={(): "age"})
assert by_age.score(loan) == 1 and by_age.n_leaves == 7

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Three leaves are enough: ask about owning a home, and then ask the others whether they are employed. That is ID3's tree, and Li Hang's example 5.3. Start with age, and even ID3's choices from there on need 7 leaves. A poor question still leads to a tree that fits, but to a larger one, with fewer rows behind each leaf.

</details>

Whatever you built is `mine.tree`, a tree like any other: try `mine.tree.rules()`.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

3 个叶结点就够了：先问有没有自己的房子，对没有房子的人再问有没有工作。这正是 ID3 的结果，即《统计学习方法》例 5.3。若先问“年龄”，即使后面每一步都照 ID3 来选，也要 7 个叶结点。问题选得不好，照样能把训练样本全部判对，只是树更大，每个叶结点背后的样本更少。

</details>

你搭的树就是 `mine.tree`，用法和别的树完全一样，不妨试试 `mine.tree.rules()`。
"""

# %% [markdown] tags=["en"]
r"""
## 7. Change one day

How firmly does outlook hold the root? Click a cell to change it, and the gains and the tree follow. You are editing a copy, so `golf` stays as it is.

**Challenge.** Change just one day so that another column becomes the root. The sentence above the table tells you when you have done it.
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 只改一天

“天气”在根结点上坐得有多稳？点击单元格可以改变它的取值，增益和树会随之更新。你改的是副本，`golf` 本身不会变。

**挑战。** 只改动一天的记录，让根结点换成别的属性。做到了，表格上方的那句话会告诉你。
"""


# %%
def has_new_root(sketch):
    return len(sketch.changed) == 1 and dt.grow(sketch.table).steps[0].column != "outlook"


diary = dt.sketch(golf, goal=has_new_root)
diary

# %% tags=["claims"]
assert not diary.is_met
roots = {}
for day in (1, 3, 7, 13):
    diary.change(day)
    roots[day] = diary.tree.steps[0].column
    assert diary.is_met == (day != 1)
    if day == 3:
        gains = diary.tree.steps[0].gains
        assert (round(gains["outlook"], 3), round(gains["humidity"], 3)) == (0.060, 0.258)
    diary.undo()
assert roots == {1: "outlook", 3: "humidity", 7: "windy", 13: "temperature"}
assert set(golf.loc[[3, 7, 13], "outlook"]) == {"overcast"} and not diary.changed

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Outlook owes its lead to the pure overcast branch, so spoil that. Turn day 3 to no: outlook falls to 0.060, and humidity wins with 0.258. Do it to day 7 instead and windy wins; to day 13, and temperature does. Any of the four columns is within one click of the root, so do not read much into a tree grown from 14 rows.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

“天气”领先，靠的是那个全为“是”的分支，那就从它下手。把第 3 天的类别改成“否”，“天气”的增益跌到 0.060，“湿度”以 0.258 胜出。改第 7 天或第 13 天，又会分别轮到另外两个属性。四个属性离根结点都不过一次点击，可见只用 14 个样本生成的树，不宜过分解读。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## The trap

### "There is one right tree"

Go back to step 2 of the melon tree. Stem, navel and touch **tie**, each with a gain of 0.458. ID3 does not say which to take; we took the first column. With `force` we can take navel instead, at the node under "clear".
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

### 误区一：正确的树只有一棵

回头看西瓜树的第 2 步：“根蒂”“脐部”“触感”的增益都是 0.458，三者**并列**（tie）。ID3 并没有规定该选谁，我们只是取了最靠前的一列。用 `force` 可以指定在“清晰”分支下改用“脐部”。
"""

# %%
other_tree = dt.grow(melons, "good", method="id3", force={("clear",): "navel"})
other_tree

# %% [markdown] tags=["en"]
r"""
This is an ID3 tree just as much as the first, and both get all 17 melons right. Yet they can disagree about a new one. Take melon 1 and give it a flat navel:
"""

# %% [markdown] tags=["zh"]
r"""
这同样是一棵不折不扣的 ID3 决策树，两棵树都能把 17 个瓜全部判对。可是遇到新瓜，它们就可能各执一词。把 1 号瓜的脐部改成“平坦”试试：
"""

# %%
new_melon = melons.loc[1].to_dict() | {"navel": "flat"}
print("First tree:", melon_tree.predict(new_melon).item())
print("Second tree:", other_tree.predict(new_melon).item())

# %% tags=["claims"]
assert melon_tree.steps[1].ties == ["stem", "navel", "touch"]
assert round(melon_tree.steps[1].gain, 3) == round(other_tree.steps[1].gain, 3) == 0.458
assert melon_tree.score(melons) == other_tree.score(melons) == 1
assert melon_tree.predict(new_melon).item() == "yes"
assert other_tree.predict(new_melon).item() == "no"

# %% [markdown] tags=["en"]
r"""
So if your tree differs from a friend's or a book's, look for a tie before you look for a mistake.

### "One question ahead is far enough"

A staircase lamp has a switch at each end, and it is lit when exactly one of them is up. This pattern is called exclusive or, **XOR**.
"""

# %% [markdown] tags=["zh"]
r"""
所以，如果你的树和同学的、书上的不一样，先别急着找错，看看是不是遇到了并列。

### 误区二：往前看一步就够了

楼梯灯由楼上、楼下两个开关控制，恰好有一个开关朝上时灯才亮。这种关系叫作**异或**（XOR）。
"""

# %%
lamp = pd.DataFrame(
    {
        "switch A": ["up", "up", "down", "down"],
        "switch B": ["up", "down", "up", "down"],
        "lit": ["no", "yes", "yes", "no"],
    },
    index=[1, 2, 3, 4],
)
lamp

# %% [markdown] tags=["en"]
r"""
**Predict.** ID3 scores the switches one at a time.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** ID3 给两个开关打分时，一次只看一个。
"""

# %%
lamp_tree = dt.grow(lamp, "lit", method="id3")
dt.guess("03/one-switch", dt.explore(lamp_tree))

# %% tags=["claims"]
assert lamp_tree.steps[0].gains == {"switch A": 0, "switch B": 0}
assert [step.gain for step in lamp_tree.steps] == [0, 1, 1] and lamp_tree.score(lamp) == 1
assert dt.grow(lamp, "lit", max_depth=0).score(lamp) == 0.5
assert id3(lamp, "lit", lamp) == lamp_tree.to_dict()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Switch A gains nothing. Whether A is up or down, the lamp is lit half the time, so the gain is 0; the same goes for B. But once A is known, B gains a whole bit, and the tree gets all four rows right. Had we stopped at the root, it would get only two. That is why zero gain is not among our stopping rules.

</details>

ID3 is **greedy**: it takes what looks best one question ahead, and never goes back. It cannot see that two columns are useful together, and it does not promise the smallest tree.

## Exercises

**1.** Take one step of ID3: choose the column for the root. If columns tie, any of them is right.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

开关甲的增益是 0。无论甲朝上还是朝下，灯都是一半亮、一半灭；乙也一样。但知道了甲之后，乙的增益就是整整 1 比特，最终 4 个样本全部判对。要是在根结点就停下，只能判对 2 个。所以我们的停止条件里没有“增益为零”这一条。

</details>

ID3 是一种**贪心**（greedy）算法：只看眼前这一步，选定之后不再回头。它看不出两个属性“合起来才有用”，也不保证得到最小的树。

## 练习

**1.** 亲手走一步 ID3：为根结点选出划分属性。如有并列，任选其一都算对。
"""

# %%
dt.exercise("best-split", seed=3)

# %% [markdown] tags=["en"]
r"""
**2.** Now grow a whole tree, as an exam would ask. Each step is marked as you go, so one slip does not spoil the rest. Allow about 15 minutes, with a calculator.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 再像考试那样，完整地生成一棵树。每一步都单独判分，错一步不会连累后面。备好计算器，大约需要 15 分钟。
"""

# %%
dt.exercise("grow-id3", seed=1)

# %% [markdown] tags=["en"]
r"""
**3.** Now predict from your own dict, without dtviz. Write `my_predict(tree, row)`, where `tree` is a dict like those of section 3 and `row` is a dict from column to value. Return the class of the leaf that the row reaches. Hint: a node is a leaf when `"leaf" in tree`.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 不借助 dtviz，直接用你的字典做预测。请写出 `my_predict(tree, row)`：`tree` 是第 3 节那样的字典，`row` 是“属性 → 取值”的字典，返回该样本所到叶结点的类别。提示：`"leaf" in tree` 成立时，当前结点就是叶结点。
"""

# %%
dt.exercise("write-predict")


# %%
def my_predict(tree, row):
    return ...  # replace this line with your code


dt.exercise("write-predict").check(my_predict)

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(3)

# %% tags=["claims"]
from itertools import product

fifteen = pd.concat([golf, golf.loc[[1]].assign(**{"play": "yes"})], ignore_index=True)
noisy = dt.grow(fifteen, "play", method="id3")
assert round(noisy.score(fifteen) * 15) == 14
assert [node.stop for node in noisy.walk() if node.is_leaf and node.impurity] == ["no_candidate"]


def fewest_leaves(formula, lines):
    if len({formula(*line) for line in lines}) == 1:
        return 1
    return min(leaves_asking(k, formula, lines) for k in range(3) if len({x[k] for x in lines}) > 1)


def leaves_asking(k, formula, lines):
    return sum(fewest_leaves(formula, [x for x in lines if x[k] == value]) for value in (0, 1))


truth_table = list(product((0, 1), repeat=3))
assert fewest_leaves(lambda p, q, r: p and q, truth_table) == 3 and len(truth_table) == 8
by_root = [leaves_asking(k, lambda p, q, r: (p and q) or r, truth_table) for k in range(3)]
assert by_root == [5, 5, 4]
assert at_root["humidity"] > at_root["windy"]

# %% [markdown] tags=["en"]
r"""
## Summary

- ID3 splits on the column with the largest gain, then does the same in each child, using only that child's rows.
- It stops at a node that is pure, has no column left to divide it, or is empty. An empty leaf takes its parent's answer.
- Each path from the root to a leaf is a rule. To predict, follow the path that fits the row.
- A tree can express any Boolean formula, and fit any table in which rows with the same values have the same class.
- A tie means more than one right tree, and zero gain now does not mean zero gain later.

## In the books

Zhou, section 4.1, gives the recursion and its three stopping cases; section 4.2.1 grows the melon tree (figure 4.4). Li Hang treats trees as rules in section 5.1.2 and ID3 in section 5.3.1. His version also stops when the best gain is below a threshold $\varepsilon$ (`min_gain` in `dt.grow`), so with any positive threshold it would give up on the lamp.

So far we have trusted the largest gain. Next we hand ID3 a column that is of no use at all, and watch it win.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- ID3 选信息增益最大的属性划分，再对每个子结点递归，每次只用该结点自己的样本。
- 样本同属一类、没有属性可分、结点为空，这三种情形下停止；空的叶结点沿用父结点的判断。
- 从根到叶的每条路径是一条规则；预测就是沿着与样本相符的路径走到底。
- 决策树能表示任何布尔表达式；只要不含冲突数据，就存在与训练集一致的树。
- 增益并列时，正确的树不止一棵；眼前增益为零，不代表往下也没有增益。

## 对照教材

西瓜书 4.1 节给出了递归流程和三种返回情形，4.2.1 节生成了本课的西瓜树（图 4.4）。《统计学习方法》5.1.2 节讲决策树与 if-then 规则，5.3.1 节讲 ID3。李航的版本多一个停止条件：最大增益小于阈值 $\varepsilon$ 时不再划分（对应 `dt.grow` 的 `min_gain`）。因此只要阈值为正，它就学不会楼梯灯的例子。

到目前为止，我们一直相信“增益越大越好”。下一课给 ID3 一个毫无用处的属性，看它怎样脱颖而出。
"""
