# %% [raw]
# tables = ["golf"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"

# %% [markdown] tags=["en"]
r"""
# 00 · Watch a tree grow

Click the code, press **Shift + Enter** to run it, then press **Play**. [中文版](zh/00-start.ipynb)
"""

# %% [markdown] tags=["zh"]
r"""
# 00 · 看一棵决策树长出来

点击下面的代码，按 **Shift + Enter** 运行，再点“播放”。[English](../00-start.ipynb)
"""

# %%
# fmt: off
import dtviz as dt; dt.language("en")  # noqa: E702
dt.explore(dt.grow(dt.load("golf")), step=1)
# fmt: on

# %% [markdown] tags=["en"]
r"""
That is a **decision tree**, and nobody told the computer which questions to ask. It worked them out from a table. How? That is what this course is about; the scores and formulas beside the tree will all make sense by lesson 03.

After this lesson you can read a tree, name its parts, and find your way around the course. Work down the page, and run each cell of code as you come to it.

## 1. The table

A golfer kept a diary for 14 days. Each **row** is one day. Four **columns**, also called attributes, describe the weather. The last column, `play`, is the **target**: the thing that we want to predict. Its values, yes and no, are the **classes**, and a row's own class is its **label**.
"""

# %% [markdown] tags=["zh"]
r"""
这就是一棵**决策树**（decision tree）。没有人告诉计算机该问哪些问题，它是从一张表里自己学出来的。怎么学？这正是本课程要讲的内容；图旁的分数和公式，学到第 03 课就都能看懂了。

学完本课，你能读懂一棵决策树，说出它各部分的名称，并知道这门课该怎么学。请从上往下读，遇到代码单元格就运行。

## 1. 数据

一位球友记了 14 天的日记。每一行是一天，称为一个**样本**（sample）；前四列描述当天的天气状况，称为**属性**（attribute）；最后一列“打高尔夫”是要预测的**标记**（label），它的取值“是”和“否”就是两个**类别**（class）。
"""

# %%
golf = dt.load("golf")
golf

# %% [markdown] tags=["en"]
r"""
## 2. The parts of a tree

Here is the finished tree. It grows downwards.

- Every box is a **node**. The marks in it are the days that reach it: a blue circle for yes, an orange square for no. (“Ent” measures how mixed they are; lesson 01 explains it.)
- The top node is the **root**. All 14 days start there.
- A node that asks a question **splits** its days, with one **branch** for each answer.
- A node that asks nothing is a **leaf**. It predicts the commonest class among its days.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 树的各个部分

下面是长成的树。它是倒着长的：根在上，叶在下。

- 每个方框是一个**结点**（node）。框里的小图形是落到这里的样本：蓝色圆点为“是”，橙色方块为“否”。（Ent 表示这些样本有多“杂”，第 01 课再讲。）
- 最上面的是**根结点**（root），包含全部 14 个样本。
- 提问的结点叫**内部结点**（internal node），它把样本**划分**（split）成几份，每种回答对应一个**分支**（branch）。
- 不再提问的是**叶结点**（leaf），它把其中样本最多的类别作为预测结果。
"""

# %%
tree = dt.grow(golf, "play")
tree

# %% [markdown] tags=["en"]
r"""
Now use the tree on tomorrow, day 15. Start at the root and follow the branches. Choose your answer, then drag the slider to watch the day go down.
"""

# %% [markdown] tags=["zh"]
r"""
现在用这棵树来预测明天，也就是第 15 天。从根结点出发顺着分支走，先选出你的答案，再拖动滑块，看这个样本怎样一步步走下去。
"""

# %%
import pandas as pd

weather = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
tomorrow = pd.Series(weather, name=15)
dt.guess("00/day-15", dt.explore(dt.scenes.send_down(tree, tomorrow), step=0))

# %% tags=["claims"]
assert len(golf) == 14 and golf.shape[1] == 5
assert not (golf[list(weather)] == list(weather.values())).all(axis=1).any()
assert tree.predict(tomorrow).item() == "no"
assert tree.root.split.name == "outlook" and tree.node("sunny").split.name == "humidity"
assert (len(tree.nodes), tree.n_leaves, len(tree.steps)) == (8, 5, 3)
assert [step.column for step in tree.steps] == ["outlook", "humidity", "windy"]
assert tree.node("overcast").is_leaf and tree.answer(tree.node("overcast")) == "yes"
assert tree.node("overcast").weight == 4 and tree.node("overcast").impurity == 0

# %% [markdown] tags=["en"]
r"""
## 3. How the lessons work

- **Guess first.** Many figures stay covered until you choose a prediction, or skip it. Guesses are never recorded, and a wrong one is the quickest way to learn.
- **Move things.** Drag a slider, or click its handle and use the arrow keys. In a growing tree, click any node to see its rows.
- **If a slider will not move,** you are looking at a saved picture. Choose **Run ▸ Run All Cells**, since a cell needs the cells above it. Do the same when you come back to a lesson, or see a `NameError`.
- **Practise.** Type your answer in the box under an exercise. Each one with numbers is one of many: for a fresh one, press **Another problem**. What you miss comes back in [lesson 18](18-review.ipynb).
- **Change the code.** If you get in a tangle, undo your edits and choose **Kernel ▸ Restart Kernel and Run All Cells**.

## Exercises

**1.** How many nodes does the golf tree have, and how many are leaves? Which column does it never ask about? On which days is one question enough?

<details><summary>Answer</summary>

It has 8 nodes: 3 ask a question and 5 are leaves. It never asks about the temperature. On overcast days one question is enough, because the golfer played on all 4 of them.

</details>

**2.** Some exercises ask for a function: you give it to `check`, which tells you whether it is right. Try one. A leaf predicts its commonest class, so write a function that takes a list such as `["no", "yes", "yes"]` and returns the commonest label. The solution is folded under the task.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 这门课怎么学

- **先猜再看。** 许多图要等你选出自己的猜测（或者跳过）之后才显示。猜测不计入学习记录，猜错的地方往往记得最牢。
- **多动手。** 滑块可以拖动，也可以点中后用方向键调节。在演示生长过程的图里，点击任一结点可以查看其中的样本。
- **滑块拖不动？** 那是保存下来的静态图片。每个单元格都要用到前面的单元格，所以请选择菜单 **Run ▸ Run All Cells** 全部运行。重新打开一课，或者遇到 `NameError` 时，也这样做。
- **反复练。** 把答案填在题目下方的框里。计算题可以不断换新，点“换一题”即可。做错的知识点会在[第 18 课](18-review.ipynb)再次出现。
- **放心改代码。** 改乱了就撤销修改，再选择 **Kernel ▸ Restart Kernel and Run All Cells** 从头运行。

## 练习

**1.** 这棵树共有几个结点？其中几个是叶结点？哪个属性始终没有用到？什么样的日子只问一个问题就够了？

<details><summary>答案</summary>

共 8 个结点，3 个提问，5 个是叶结点。“温度”始终没有用到。阴天只需问一个问题，因为 4 个阴天他都去打球了。

</details>

**2.** 有些练习要求写一个函数：把它交给 `check`，就能知道写得对不对。来试一道。叶结点要找出样本最多的类别，请写一个函数，输入形如 `["否", "是", "是"]` 的列表，返回出现次数最多的标记。参考解答折叠在题目下方。
"""

# %%
dt.exercise("write-majority")


# %%
def my_majority(labels):
    return ...  # replace this line with your code


dt.exercise("write-majority").check(my_majority)

# %% [markdown] tags=["en"]
r"""
**3.** Every lesson ends with a few questions on its ideas. Whichever option you pick, you are told why it is right or wrong.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 每课最后都有几道概念题。无论选哪一项，都会告诉你它为什么对，或者错在哪里。
"""

# %%
dt.quiz(0)

# %% [markdown] tags=["en"]
r"""
## Your progress

Come back here to see what you have tried, solved and missed, and what to do next. The record stays on your own machine, and both languages share it. To take it to another machine, or between the notebooks and the web pages, export it from one and import it into the other.
"""

# %% [markdown] tags=["zh"]
r"""
## 学习进度

随时可以回到这里，查看哪些题做过、做对或做错，以及下一步该做什么。学习记录只保存在你自己的电脑上，中英文版共用。想换一台电脑，或者在笔记本和网页版之间同步，从一边导出、在另一边导入即可。
"""

# %%
dt.progress()

# %% [markdown] tags=["en"]
r"""
## The course

Each lesson takes 20 to 30 minutes and builds on those before it. You need school probability and a little Python. Tables come from the pandas library, which you need not know: lesson 02 explains the few calls that we rely on.

| Lesson | The question that it answers |
|:--|:--|
| [01 · Entropy](01-entropy.ipynb) | How can one number say how mixed a group of rows is? |
| [02 · Conditional entropy and information gain](02-conditional-entropy.ipynb) | How much does the answer to a question tell us? |
| [03 · Growing a tree](03-growing-a-tree.ipynb) | How do good questions add up to a tree, and when does it stop? |
| [04 · Gain ratio](04-gain-ratio.ipynb) | Why can a useless column look like the best one? |
| [05 · Gini and CART](05-gini.ipynb) | Can we choose questions without logarithms? |
| [06 · Pruning](06-pruning.ipynb) | Why can a smaller tree predict better? |
| [07 · Cost-complexity pruning](07-cost-complexity.ipynb) | What is one more leaf worth? |
| [08 · Continuous values](08-continuous-values.ipynb) | Where should a column of numbers be cut? |
| [09 · Missing values](09-missing-values.ipynb) | Which way does a row go when it has no answer? |
| [10 · Oblique trees](10-oblique-trees.ipynb) | Can one question use several columns? |
| [11 · Regression trees](11-regression-trees.ipynb) | Can a tree predict a number? |
| [12 · Random forests](12-random-forests.ipynb) | Why do many shaky trees make one steady vote? |
| [13 · Other tools](13-other-tools.ipynb) | Why do scikit-learn and Weka give other trees than the book? |
| [14 · Your own data](14-your-data.ipynb) | How good is a tree on a table of your own? |
| [15 · Bias and variance](15-bias-and-variance.ipynb) | Are a shallow tree and a deep one wrong for the same reason? |
| [16 · AdaBoost](16-adaboost.ipynb) | What if each tree were told which rows the others got wrong? |
| [17 · Gradient boosting](17-gradient-boosting.ipynb) | Can one tree predict the mistakes of those before it? |
| [18 · Review](18-review.ipynb) | Could you still do it next week, with the book shut? |

## In the books

You need no textbook, but the course keeps step with two: chapter 4 of Zhou Zhihua's *Machine Learning* (the "watermelon book"), whose notation it uses, and chapter 5 of Li Hang's *Statistical Learning Methods*. The parts of a tree are in Zhou's section 4.1 and Li's section 5.1.

The tree began with the outlook because that question leaves the days least mixed. To say so precisely we need a way to measure "mixed", and that is lesson 01.
"""

# %% [markdown] tags=["zh"]
r"""
## 课程地图

每课约 20 到 30 分钟，请按顺序学习。只需要中学的概率知识和一点 Python 基础。表格用 pandas 库处理，没学过也不要紧，常用的几种写法会在第 02 课说明。

| 课 | 要回答的问题 |
|:--|:--|
| [01 · 信息熵](01-entropy.ipynb) | 怎样用一个数衡量一组样本有多“杂”？ |
| [02 · 条件熵与信息增益](02-conditional-entropy.ipynb) | 问一个问题，能得到多少信息？ |
| [03 · 生成决策树](03-growing-a-tree.ipynb) | 怎样把一个个好问题连成一棵树？何时停止？ |
| [04 · 增益率](04-gain-ratio.ipynb) | 毫无用处的属性，为什么看起来反而最好？ |
| [05 · 基尼指数与 CART](05-gini.ipynb) | 不算对数，能不能选出好的划分？ |
| [06 · 剪枝](06-pruning.ipynb) | 为什么小一点的树反而预测得更准？ |
| [07 · 代价复杂度剪枝](07-cost-complexity.ipynb) | 多一个叶结点，到底值不值？ |
| [08 · 连续值](08-continuous-values.ipynb) | 一列数值，该从哪里切开？ |
| [09 · 缺失值](09-missing-values.ipynb) | 答不上问题的样本，该走哪个分支？ |
| [10 · 多变量决策树](10-oblique-trees.ipynb) | 一个问题能不能同时用上几个属性？ |
| [11 · 回归树](11-regression-trees.ipynb) | 树能不能预测一个数？ |
| [12 · 随机森林](12-random-forests.ipynb) | 许多不稳定的树，为什么合起来反而稳定？ |
| [13 · 其他工具](13-other-tools.ipynb) | scikit-learn 和 Weka 给出的树，为什么和书上不一样？ |
| [14 · 用自己的数据](14-your-data.ipynb) | 换成你自己的表，这棵树到底有多准？ |
| [15 · 偏差与方差](15-bias-and-variance.ipynb) | 太浅的树和太深的树，错的原因一样吗？ |
| [16 · AdaBoost](16-adaboost.ipynb) | 如果每棵树都知道前面的树错在哪里，会怎样？ |
| [17 · 梯度提升](17-gradient-boosting.ipynb) | 能不能用一棵树去预测前面各棵树的误差？ |
| [18 · 复习](18-review.ipynb) | 过一个星期，合上书，这些题还会做吗？ |

## 对照教材

没有教材也能学完本课程。如果手边有书，可以对照周志华《机器学习》（“西瓜书”）第 4 章和李航《统计学习方法》第 5 章，课程的记号与西瓜书一致。本课内容见西瓜书 4.1 节和《统计学习方法》5.1 节。

这棵树先问天气，是因为按天气分开后，各组样本最“纯”。要把这句话说准确，得先会度量“纯”与“杂”，这就是第 01 课的内容。
"""
