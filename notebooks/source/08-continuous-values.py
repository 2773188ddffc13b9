# %% [raw]
# tables = ["watermelon-3.0", "penguins"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "{len(candidates)} candidates:" = "共 {len(candidates)} 个候选划分点："
# "Best threshold: {best}, gain {gain_at(best):.3f}" = "最优划分点：{best}，信息增益 {gain_at(best):.3f}"
# "Accuracy on {len(test)} unseen penguins: {accuracy:.1%}" = "在 {len(test)} 只没见过的企鹅上，精度为 {accuracy:.1%}"
# "from g/cm³ to kg/m³" = "单位由 g/cm³ 换成 kg/m³"

# %% [markdown] tags=["en"]
r"""
# 08 · Continuous values

A melon's texture is clear, slightly blurry or blurry: three answers, three branches. Its density may be 0.697, or 0.698, or anything between. How can a tree ask about a column with endlessly many values?

After this lesson you can:

- list the thresholds worth trying on a numeric column, and find the best;
- grow a tree that mixes numbers and categories;
- read a tree as a map of rectangles.
"""

# %% [markdown] tags=["zh"]
r"""
# 08 · 连续值处理

西瓜的纹理无非清晰、稍糊、模糊三种，分三支就行。密度却可以是 0.697，可以是 0.698，也可以是两者之间的任何数。取值无穷多的属性，决策树该怎么问？

学完本课，你能：

- 列出连续属性的候选划分点，并找出最优的一个；
- 生成同时含有连续属性和离散属性的树；
- 把一棵树读成一张由矩形拼成的地图。
"""

# %%
import dtviz as dt

dt.language("en")
melons = dt.load("watermelon-3.0a")
melons.sort_values("density")

# %% [markdown] tags=["en"]
r"""
## 1. Ask "at most t?"

These are our 17 melons again, now with two **continuous** columns: numbers that were measured. No two densities are equal. A branch for each value would be lesson 04's id column over again, perfect on these melons and useless on the next.

But numbers have an order. So pick a **threshold** $t$, and ask "is the density at most $t$?" Every melon, even a new one, has an answer. Zhou calls this **bi-partition**.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 改问“是否不超过 t”

还是那 17 个瓜，这次记录的是两个**连续属性**（continuous attribute）：密度和含糖率。17 个密度各不相同，如果一个取值分一支，就重演了第 04 课“编号”的故事：训练样本全对，新样本无路可走。

好在数是有大小的。选一个**划分点**（threshold）$t$，只问“密度是否不超过 $t$”，任何一个瓜都答得上来。这就是**二分法**（bi-partition）。
"""

# %% [markdown] tags=["en"]
r"""
## 2. Only a few thresholds matter

Look at the sorted table. The fourth density is 0.360 and the fifth is 0.403. Whether $t$ is 0.37 or 0.40, the same four melons fall below it, so the gain is the same. One threshold for each gap is enough, and we take the middle.

If column $a$ has $n$ different values, $a^1 < a^2 < \dots < a^n$ (the raised numbers are places, not powers), there are $n - 1$ **candidates**:

$$T_a = \left\{ \frac{a^i + a^{i+1}}{2} \;\middle|\; 1 \le i \le n - 1 \right\}.$$
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 值得一试的划分点并不多

看上面排好序的表：第四个密度是 0.360，第五个是 0.403。$t$ 取 0.37 也好，取 0.40 也好，分到左边的都是那四个瓜，信息增益自然相同。所以每个间隔只需试一个点，不妨就取中点。

设属性 $a$ 有 $n$ 个不同的取值，从小到大记为 $a^1, a^2, \dots, a^n$（上标是序号，不是乘方），则**候选划分点**（candidate）共有 $n - 1$ 个：

$$T_a = \left\{ \frac{a^i + a^{i+1}}{2} \;\middle|\; 1 \le i \le n - 1 \right\}$$
"""

# %%
values = melons["density"].drop_duplicates().sort_values()
candidates = values.rolling(2).mean().dropna().round(4).tolist()
print(f"{len(candidates)} candidates:", candidates)

# %% [markdown] tags=["en"]
r"""
## 3. Score a threshold like any other split

A threshold divides the rows $D$ into $D_t^-$, where $a \le t$, and $D_t^+$, where $a > t$. That is a split with two branches, and we know its gain:

$$\mathrm{Gain}(D, a, t) = \mathrm{Ent}(D) - \frac{|D_t^-|}{|D|}\mathrm{Ent}(D_t^-) - \frac{|D_t^+|}{|D|}\mathrm{Ent}(D_t^+).$$

Try $t = 0.3815$. The four melons below it are all bad, so their entropy is 0. Above it are 8 good and 5 bad ones, with entropy 0.9612:

$$\mathrm{Gain}(D, \text{density}, 0.3815) = 0.9975 - \frac{4}{17} \times 0 - \frac{13}{17} \times 0.9612 \approx 0.262.$$
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 照老办法给划分点打分

划分点把样本集 $D$ 分成两部分：$a \le t$ 的记为 $D_t^-$，$a > t$ 的记为 $D_t^+$。这不过是一个两分支的划分，信息增益照旧计算：

$$\mathrm{Gain}(D, a, t) = \mathrm{Ent}(D) - \frac{|D_t^-|}{|D|}\mathrm{Ent}(D_t^-) - \frac{|D_t^+|}{|D|}\mathrm{Ent}(D_t^+)$$

以 $t = 0.3815$ 为例。左边 4 个全是坏瓜，信息熵为 0；右边 8 个好瓜、5 个坏瓜，信息熵为 0.9612。于是

$$\mathrm{Gain}(D, \text{密度}, 0.3815) = 0.9975 - \frac{4}{17} \times 0 - \frac{13}{17} \times 0.9612 \approx 0.262$$
"""

# %% [markdown] tags=["en"]
r"""
Is that the best we can do? Below, each melon is a mark at its density, and under the marks is the gain of every candidate: the **gain curve**.

**Predict.** After your guess, slide the threshold to both ends, and watch for the peak.
"""

# %% [markdown] tags=["zh"]
r"""
还有没有更好的？下图上半部分把每个瓜按密度排开，下半部分是各候选划分点的信息增益，我们称之为**增益曲线**（gain curve）。

**先猜一猜。** 猜完之后，把划分点拖到两头，找一找最高点。
"""

# %%
dt.guess("08/even-split", dt.explore(dt.scenes.sliding_threshold(melons, "good", "density")))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The even split gains only 0.002, because both halves are as mixed as the whole. From the left end the curve climbs as each bad melon joins the pure branch. It peaks at 0.3815, and falls as soon as a good melon crosses over.

The curve has smaller peaks too, so you cannot just walk uphill. Try every candidate.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

从正中间分，两边和原来一样混杂，信息增益只有 0.002。从最左端往右拖，坏瓜一个个进入左边的纯分支，曲线一路上升，到 0.3815 达到最高；第一个好瓜一过线，曲线立刻下跌。

曲线上还有几个小峰，只顾“往高处走”可能停错地方，所以每个候选划分点都得试。

</details>
"""

# %% [markdown] tags=["en"]
r"""
A column's gain is the gain of its best threshold:

$$\mathrm{Gain}(D, a) = \max_{t \in T_a} \mathrm{Gain}(D, a, t).$$

In code, turn the column into the answers to "at most $t$?", and score those as you would any category.
"""

# %% [markdown] tags=["zh"]
r"""
最优划分点的信息增益，就作为这个属性的信息增益：

$$\mathrm{Gain}(D, a) = \max_{t \in T_a} \mathrm{Gain}(D, a, t)$$

写成代码：先把这一列换成“是否不超过 $t$”的答案，再当作离散属性来打分。
"""


# %%
def gain_at(t):
    answers = melons.assign(low=melons["density"] <= t)
    return dt.gain(answers, "good", "low")


best = max(candidates, key=gain_at)
print(f"Best threshold: {best}, gain {gain_at(best):.3f}")

# %% tags=["claims"]
assert len(candidates) == 16 and best == 0.3815
assert values.tolist()[3:5] == [0.360, 0.403] and gain_at(0.37) == gain_at(0.40) == gain_at(best)
assert melons["density"].iloc[0] == 0.697 and 0.698 not in values.tolist()
assert (round(dt.entropy([8, 9]), 4), round(dt.entropy([8, 5]), 4)) == (0.9975, 0.9612)
curve = [gain_at(t) for t in candidates]
assert round(curve[8], 3) == 0.002 and dt.scenes.sliding_threshold().start == (8,)
assert curve[0] < curve[1] < curve[2] < curve[3] > curve[4]
assert any(curve[k - 1] < curve[k] > curve[k + 1] for k in range(5, 15))

# %% [markdown] tags=["en"]
r"""
## 4. Numbers and categories compete

Now every column has one gain, whatever its kind, so they can all enter the same contest. The table watermelon-3.0 has the six categorical columns of lesson 03 as well as these two. (A **categorical** column holds names, such as clear or blurry.) `dt.scores` searches for the thresholds itself; `NaN` marks a column that needs none.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 连续属性与离散属性同场比较

这样一来，不论连续还是离散，每个属性都有一个信息增益，可以放在一起比了。西瓜数据集 3.0 既有第 03 课的六个离散属性，也有这两个连续属性。`dt.scores` 会自动搜索划分点；离散属性不需要划分点，显示为 `NaN`。
"""

# %%
mixed = dt.load("watermelon-3.0")
dt.scores(mixed, "good")[["gain", "threshold"]].round(4)

# %% [markdown] tags=["en"]
r"""
Sugar, cut at 0.126, gains 0.349 and comes second. Texture still wins the root with 0.381. Growing goes on as before, and gives Zhou's figure 4.8. A node that asks about a number shows its rows along that number, with a vertical line at the threshold.
"""

# %% [markdown] tags=["zh"]
r"""
含糖率以 0.126 为划分点，信息增益 0.349，排在第二；根结点仍归 0.381 的“纹理”。照常递归下去，就得到西瓜书的图 4.8。按连续属性划分的结点里画出了样本在该属性上的分布，竖线就是划分点。
"""

# %%
mixed_tree = dt.grow(mixed, "good")
mixed_tree

# %% [markdown] tags=["en"]
r"""
Density came only fourth at the root. Among the nine clear melons, though, it separates good from bad perfectly. Candidates are always worked out afresh, from the rows at the node. Under *slightly blurry*, density ties with touch, which wins by coming first in the table.
"""

# %% [markdown] tags=["zh"]
r"""
密度在根结点只排第四，可到了纹理清晰的 9 个瓜里，它恰好把好瓜、坏瓜完全分开。注意，候选划分点要在每个结点上用该结点的样本重新计算。在“稍糊”分支，密度与触感并列第一，触感因为在表中靠前而入选。
"""


# %% tags=["claims"]
def outline(tree):
    splits = {s.path: (s.column, getattr(s.node.split, "threshold", None)) for s in tree.steps}
    return splits | {tree.path(n): tree.answer(n) for n in tree.walk() if n.is_leaf}


assert outline(mixed_tree) == {  # figure 4.8
    (): ("texture", None),
    ("clear",): ("density", 0.3815),
    ("clear", "<="): "no",
    ("clear", ">"): "yes",
    ("slightly blurry",): ("touch", None),
    ("slightly blurry", "hard and smooth"): "no",
    ("slightly blurry", "soft and sticky"): "yes",
    ("blurry",): "no",
}
ranked = dt.scores(mixed, "good")["gain"].sort_values(ascending=False)
assert list(ranked.index[:4]) == ["texture", "sugar", "navel", "density"]
assert mixed_tree.node("clear").weight == 9 and mixed_tree.steps[2].ties == ["touch", "density"]

# %% [markdown] tags=["en"]
r"""
## 5. A tree is a map

Go back to density and sugar alone. Each melon is now a point in a plane, and each question is a straight cut: vertical for density, horizontal for sugar. A cut divides only the region of its own node.

**Predict.** After your guess, step forward, and notice the shape of the leaves' regions. At the end, click a node or a region to light its rows.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 一棵树就是一张地图

回到只有密度和含糖率的数据。每个瓜是平面上的一个点，每次提问就是切一刀：问密度竖着切，问含糖率横着切，而且只切当前结点的那一块区域。

**先猜一猜。** 猜完之后，一步步往后走，留意各叶结点的区域是什么形状。走完再点击任一结点或区域，看看哪些样本落在里面。
"""

# %%
tree = dt.grow(melons, "good")
dt.guess("08/below-the-root", dt.explore(tree, step=1))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Yes: step 3 cuts sugar again, at 0.2045, and step 4 cuts density again. After a split on texture, all the rows in a branch have the same texture, so there is nothing more to ask. After "sugar > 0.126" their sugar still varies. **A continuous column stays available.**

Every region is a rectangle, because every cut runs parallel to an axis: it is **axis-parallel**. The five leaves are Zhou's figure 4.10, and the five rectangles are his figure 4.11.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

会。第 3 步以 0.2045 再切含糖率，第 4 步又切了一次密度。按纹理划分之后，同一分支里的瓜纹理全都一样，再问也没有用；而“含糖率 > 0.126”的瓜，含糖率仍然有高有低。所以，**连续属性用过之后，在后代结点中还能再用**。

每一刀都是**轴平行**（axis-parallel）的，因此每块区域都是矩形。这棵有 5 个叶结点的树就是西瓜书的图 4.10，5 个矩形就是图 4.11。

</details>
"""

# %% [markdown] tags=["en"]
r"""
Two cuts on one column make an interval. Follow the tree below to its leaf with a single melon: the sugar must be above 0.126 and at most 0.2045. A whole rectangle for one melon should remind you of lesson 06: thresholds make it very easy to overfit.
"""

# %% [markdown] tags=["zh"]
r"""
同一属性切两刀，就围出一个区间。在下面的树里找到只有一个瓜的叶结点：它要求含糖率大于 0.126 且不超过 0.2045。为一个瓜专门划出一块地，是不是让你想起了第 06 课？有了划分点，过拟合变得格外容易。
"""

# %%
print(tree)

# %% tags=["claims"]
assert outline(tree) == {  # figure 4.10
    (): ("sugar", 0.126),
    ("<=",): "no",
    (">",): ("density", 0.3815),
    (">", "<="): "no",
    (">", ">"): ("sugar", 0.2045),
    (">", ">", "<="): ("density", 0.56),
    (">", ">", "<=", "<="): "yes",
    (">", ">", "<=", ">"): "no",
    (">", ">", ">"): "yes",
}
assert [step.column for step in tree.steps] == ["sugar", "density", "sugar", "density"]
assert tree.node(">", ">", "<=", "<=").weight == 1

# %% [markdown] tags=["en"]
r"""
## 6. Real measurements

Researchers at Palmer Station in Antarctica measured penguins of three species. We keep the 342 birds that have all four measurements, and limit the tree to depth 3.

With four columns the regions are boxes in four dimensions. The plane shows a slice through them, and the note under it says where the other columns are held.

**Predict.** The tree may ask about a column that is on neither axis.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 真实的测量数据

南极帕尔默站的研究人员测量过三种企鹅。我们取四项测量值齐全的 342 只，并把树的深度限制为 3。

有四个属性，区域就成了四维空间里的“盒子”。平面图只是其中的一个切面，图下的小字注明了其余属性固定在什么值。

**先猜一猜。** 树问到的属性，未必在这两条坐标轴上。
"""

# %%
penguins = dt.load("penguins").drop(columns=["island", "sex"]).dropna()
penguin_tree = dt.grow(penguins, "species", max_depth=3)
dt.guess("08/third-column", dt.explore(penguin_tree, step=2))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

No line appears. Body mass is the same all over this slice, so the whole lit region takes the same branch. Put body mass on an axis and the cut is there, at 4125 g.

Notice too how much the first two cuts do: long flippers mean Gentoo, and among the rest a long bill means Chinstrap. The cut on body mass changes no answer, since both its leaves say Chinstrap. It has a gain because one of them is pure.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

什么线也没有。在这个切面上体重处处相同，高亮的整块区域都走同一个分支。把一条轴换成体重，就能看到 4125 克处的那一刀。

再留意头两刀有多管用：鳍较长的多是巴布亚企鹅；剩下的当中，喙较长的多是帽带企鹅。体重这一刀并不改变预测，两个叶结点都是帽带企鹅；它之所以有增益，是因为分出了一个纯的叶结点。

</details>
"""

# %% [markdown] tags=["en"]
r"""
Do such rectangles hold for birds that the tree has not seen? Hold some out, grow the tree again on the others, and test it.
"""

# %% [markdown] tags=["zh"]
r"""
这些矩形对没见过的企鹅也适用吗？留出一部分作测试，用其余的重新生成一棵树。
"""

# %%
train, test = dt.holdout(penguins, share=0.3, seed=0)
accuracy = dt.grow(train, "species", max_depth=3).score(test)
print(f"Accuracy on {len(test)} unseen penguins: {accuracy:.1%}")

# %% tags=["claims"]
from dtviz.widgets.steppers.plane_panel import Linked

assert len(penguins) == 342 and accuracy > 0.9
assert [c.name for c in Linked(penguin_tree).columns[:2]] == ["bill_length_mm", "flipper_length_mm"]
assert [s.column for s in penguin_tree.steps[:2]] == ["flipper_length_mm", "bill_length_mm"]
assert outline(penguin_tree)[penguin_tree.steps[3].path] == ("body_mass_g", 4125)
assert penguin_tree.answer(penguin_tree.node(">")) == "Gentoo"
assert penguin_tree.answer(penguin_tree.node("<=", ">")) == "Chinstrap"
light, heavy = penguin_tree.children(penguin_tree.node("<=", ">"))
assert penguin_tree.answer(light) == penguin_tree.answer(heavy) == "Chinstrap"
assert light.impurity == 0

# %% [markdown] tags=["en"]
r"""
## 7. Move one penguin

Here are the bills of 40 penguins of two species, which three rectangles tell apart. Drag a point, and the tree regrows as you go.

**Challenge.** Move just one penguin so that the tree doubles, to 6 leaves or more. **Reset** puts them all back.
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 只挪一只企鹅

下面是两种企鹅共 40 只的喙部数据，三个矩形就能把它们分开。拖动一个点，树会随之重新生成。

**挑战。** 只挪动一只企鹅，让树的叶结点翻一倍，达到 6 个或更多。点**复原**可以让它们全部回到原位。
"""


# %%
def has_doubled(sketch):
    return len(sketch.changed) == 1 and dt.grow(sketch.table).n_leaves >= 6


two_species = penguins.astype({"species": "category"})[penguins["species"] != "Chinstrap"]
bills = dt.sketch(
    two_species[["bill_length_mm", "bill_depth_mm", "species"]][::7], goal=has_doubled
)
bills

# %% tags=["claims"]
assert (len(bills.table), bills.tree.n_leaves, bills.is_met) == (40, 3, False)
assert bills.table.loc[58, "species"] == "Adelie"
for place in [(51, 16.2), (52, 16), (52, 16.2)]:
    bills.move(58, *place)
    assert bills.is_met, (place, bills.tree.n_leaves)
bills.reset()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Drag an Adelie deep among the Gentoos, to a bill about 52 mm long and 16 mm deep. A full tree must get every row right, so it spends cut after cut on fencing in that one bird. A single mistyped measurement would do the same, which is why we prune.

For points of your own, run `dt.sketch()`. It has XOR, two moons and a spiral to start from.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

把一只阿德利企鹅拖到巴布亚企鹅的深处，比如喙长约 52 mm、喙高约 16 mm 的位置。完全生长的树必须把每个样本都判对，只好一刀接一刀地把这一只围起来。抄错一个测量值也会有同样的后果，这正是需要剪枝的原因。

想自己画点，可以运行 `dt.sketch()`，其中备有异或、双月和螺旋等初始样本。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## The trap

Many methods need their columns brought to a common scale, or the one with the biggest numbers takes over. It is tempting to do that for a tree as well. So let us make density a thousand times bigger, and see if it takes over.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

“建树之前要先做归一化，否则数值大的属性会占便宜。”不少学习算法确实如此，决策树呢？把密度放大一千倍试试。
"""

# %%
rescaled = melons.copy()
rescaled["density"] = 1000 * melons["density"]  # from g/cm³ to kg/m³
print(dt.grow(rescaled, "good"))

# %% [markdown] tags=["en"]
r"""
It is the same tree, with 381.5 for 0.3815. **Rescaling a column changes nothing.** Gain depends only on which rows fall on each side, and that depends only on their order.

Even taking logarithms keeps the order, and so divides the training rows in the same way. The midpoint then lands elsewhere in its gap, which matters only to a new row inside that gap.
"""

# %% [markdown] tags=["zh"]
r"""
还是那棵树，只是 0.3815 变成了 381.5。**缩放属性不会改变决策树**。信息增益只取决于哪些样本在左、哪些在右，而这只取决于它们的大小顺序。

即使取对数，顺序也不变，训练样本的划分照旧。只不过中点在间隔里的位置会略有移动，恰好落在这个间隔里的新样本才可能受影响。
"""

# %% tags=["claims"]
import numpy as np

logged = melons.copy()
logged["density"] = np.log(melons["density"])
for other in (dt.grow(rescaled), dt.grow(logged)):
    assert [s.column for s in other.steps] == [s.column for s in tree.steps]
    for ours, theirs in zip(tree.walk(), other.walk(), strict=True):
        assert list(tree.rows_at(ours).index) == list(other.rows_at(theirs).index)
assert np.exp(dt.grow(logged).node(">").split.threshold) < 0.3815

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Find a best threshold with pencil and paper. Sort the rows first, and take care where a value is repeated.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 用纸笔找出最优划分点。先排序，再留意重复的取值。
"""

# %%
dt.exercise("threshold", seed=8)

# %% [markdown] tags=["en"]
r"""
**2.** Write `my_midpoints(values)` in plain Python, without pandas. It takes a list in any order, perhaps with repeats, and returns the candidates from low to high.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 不用 pandas，编写函数 `my_midpoints(values)`：输入的列表没有排序，还可能有重复；请从小到大返回所有候选划分点。
"""

# %%
dt.exercise("write-midpoints")


# %%
def my_midpoints(values):
    return ...  # replace this line with your code


dt.exercise("write-midpoints").check(my_midpoints)

# %% [markdown] tags=["en"]
r"""
**3.** Write `my_best_threshold(values, labels)`, which returns the candidate with the highest gain. Use your `my_midpoints`. Since $\mathrm{Ent}(D)$ is the same for every candidate, you can look for the lowest weighted entropy instead.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 借助上一题的 `my_midpoints`，编写 `my_best_threshold(values, labels)`，返回信息增益最大的划分点。提示：$\mathrm{Ent}(D)$ 对所有候选都一样，找加权信息熵最小的即可。
"""

# %%
dt.exercise("write-best-threshold")


# %%
def my_best_threshold(values, labels):
    return ...  # replace this line with your code


dt.exercise("write-best-threshold").check(my_best_threshold)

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
dt.quiz(8)

# %% tags=["claims"]
from dtviz.classroom.exercises.functions.reference import midpoints

assert midpoints([1, 3, 3, 7, 7, 9]) == [2, 5, 8] and np.mean([1, 3, 3, 7, 7, 9]) == 5
assert melons["density"].max() == 0.774
wild = dt.scores(melons.replace({"density": {0.774: 774}})).loc["density"]
assert (wild["threshold"], round(wild["gain"], 3)) == (0.3815, 0.262)
assert dt.gain(melons.round(), "good", "density") != gain_at(best)

# %% [markdown] tags=["en"]
r"""
## Summary

- A continuous column is split in two by a threshold. With $n$ different values, the candidates are the $n - 1$ midpoints.
- The column's gain is that of its best candidate, found afresh at each node.
- The column stays available, so it can be cut again lower down.
- Cuts are axis-parallel, and regions are rectangles. Only the order of the values decides the splits, not their unit.

## In the books

- Zhou Zhihua, *Machine Learning*, section 4.4.1 and figure 4.8; figures 4.10 and 4.11 open section 4.5. The book prints thresholds to three places: 0.381 for 0.3815. Some printings swap the two leaves under *slightly blurry* in figure 4.8; ours fit the table.
- Li Hang, *Statistical Learning Methods*, section 5.5.1, uses thresholds to grow regression trees, as we shall in lesson 11.

We quietly left out two penguins that nobody had measured. The next lesson shows how a tree can keep a row with gaps in it.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 连续属性用二分法处理。$n$ 个不同的取值，对应 $n - 1$ 个中点作为候选划分点。
- 属性的信息增益取各候选中的最大值，每个结点都要重新计算。
- 连续属性用过之后还能再用。
- 划分边界是轴平行的，区域都是矩形。怎么划分只看取值的顺序，与单位无关。

## 对照教材

- 周志华《机器学习》4.4.1 节及图 4.8；图 4.10、图 4.11 见 4.5 节。书中划分点只保留三位小数，如 0.3815 印作 0.381。有的印次把图 4.8 中“稍糊”下的两个叶结点印反了，本课的树与数据表一致。
- 李航《统计学习方法》5.5.1 节用同样的办法生成回归树，书中称为“切分点”，我们到第 11 课再讲。

刚才我们悄悄丢掉了两只没有测量值的企鹅。下一课就来看，决策树怎样把有缺失值的样本也用起来。
"""

# %% tags=["claims"]
assert len(dt.load("penguins")) - len(penguins) == 2
assert abs(best - 0.381) < 0.001  # as printed
